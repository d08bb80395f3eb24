"""Giving, repeating and resolving orders in the d20 crawl."""

from collections.abc import Iterable, Sequence

from campaign.actions.orders.common import require_can_order
from campaign.rules.d20 import ordering
from campaign.rules.d20.events import ResolvedAtOnce
from campaign.rules.d20.orders import Order
from campaign.rules.d20.resolution import resolve
from campaign.rules.d20.rows import D20Table, Fighter
from campaign.rules.refusal import Refusal


def give_orders(
    table: D20Table, character: Fighter, orders: Sequence[Order], *, by_gm: bool, secret: bool, replacing: bool = False
) -> list[Order]:
    """Returns all of the character's orders for the turn. Replacing them with none cancels them."""
    require_can_order(table, character, by_gm=by_gm)
    ordering.give_orders(table, character, orders, secret=secret, trusted=by_gm, replacing=replacing)
    return list(character.orders)


def repeat_orders(table: D20Table, character: Fighter, *, by_gm: bool, secret: bool) -> list[Order]:
    if not character.last_orders:
        raise Refusal("nothing_to_repeat")
    return give_orders(table, character, list(character.last_orders), by_gm=by_gm, secret=secret, replacing=True)


def resolve_at_once(table: D20Table, characters: Iterable[Fighter]) -> None:
    """Play out these characters' orders without waiting for the turn's end."""
    actors = sorted(characters, key=lambda each: each.id)
    for actor in actors:
        ordering.adopt_standing_orders(table, actor)
    if not any(order.pending for actor in actors for order in actor.orders):
        raise Refusal("nothing_to_resolve", who=[each.name for each in actors])
    table.emit(ResolvedAtOnce(), scene=table.sight.find_scene_around(*actors))
    resolve(table, actors)
