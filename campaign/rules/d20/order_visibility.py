"""A character's orders as one viewer may know them."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rules.common.visibility import Viewer, find_order_audience, sees_secrets_of
from campaign.rules.d20.orders import Order, Verb, Worded
from campaign.rules.d20.rows import D20Table, Fighter


def word(table: D20Table, order: Order) -> Worded:
    return Worded(
        order.verb,
        tuple(table.character(each).name for each in order.targets),
        order.anyone,
        table.item(order.item).name if order.item else "",
        order.named,
        table.location(order.location).name if order.location else "",
        order.manner,
        order.text,
    )


def word_for(table: D20Table, viewer: Viewer, order: Order) -> Worded:
    """A target that has gone into hiding since the order was given is not named to players."""
    known = (each for each in order.targets if viewer.is_gm or table.sight.knows(table.character(each)))
    return word(table, replace(order, targets=tuple(known)))


def sees_order(viewer: Viewer, character: Fighter, order: Order) -> bool:
    return find_order_audience(character, secret=order.secret).group or sees_secrets_of(viewer, character)


def sees_all_orders(viewer: Viewer, character: Fighter) -> bool:
    return all(sees_order(viewer, character, each) for each in character.orders)


def list_known_orders(viewer: Viewer, character: Fighter, orders: Sequence[Order]) -> list[Order]:
    """What a menu may reason from. An order that the viewer does not see takes its action, and does nothing."""
    return [each if sees_order(viewer, character, each) else Order(Verb.WAIT) for each in orders]


def word_orders(table: D20Table, viewer: Viewer, character: Fighter) -> tuple[Worded | None, ...]:
    """None stands for an unseen order. After one, an attack's weapon would tell whether that order changed it."""
    worded: list[Worded | None] = []
    for order in character.orders:
        told = replace(order, item=None) if None in worded and order.verb == Verb.ATTACK and not order.named else order
        worded.append(word_for(table, viewer, told) if sees_order(viewer, character, order) else None)
    return tuple(worded)
