"""`/go`: a player orders a move, and the GM moves anyone at once."""

from functools import partial

from campaign.actions.orders.common import order_move, require_can_order
from campaign.language import Phrase
from campaign.narration.refusals import Refused
from campaign.parsing.args import Option
from campaign.rules.common import movement
from campaign.rules.common.rows import Location, Status
from telegram_bot.routing.choices import (
    WHERE,
    WHO,
    list_characters,
    list_locations,
    make_creator,
)
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import command

_NO_WAY = Phrase("Открытых локаций нет: вести отряд будет мастер.", "No location is open: the GM will lead the way.")
_NOBODY_TO_MOVE = Phrase("Перемещать некого: все уже там.", "There is nobody to move: they are there already.")


@command(
    "go",
    "идти",
    "иду",
    summary=Phrase("Пойти в другую локацию", "Go to another location"),
    topic="play",
    examples=[Phrase("/go Холл", "/go Hall")],
)
def go(call: Call) -> None:
    if call.rules:
        _move(call)
        return
    me = call.me()
    require_can_order(call.table, me, by_gm=call.is_gm)
    options = list_locations(call, partial(movement.can_head_for, me))
    place = call.args.choose(WHERE, options, nothing=_NO_WAY)
    call.args.done()
    order_move(call.table, me, place, by_gm=call.is_gm, secret=call.visit.private)


def _move(call: Call) -> None:
    table, args = call.table, call.args
    place = args.choose(WHERE, list_locations(call), make_creator(call, Location))
    options = [*list_characters(call), Option(0, "all", ("все", "всех"), offered=False)]
    ids: list[int] = []
    while not args.empty:
        ids.append(args.choose(WHO, options))
    party = [pc.id for pc in table.pcs() if pc.in_play and pc.status != Status.DEAD] if 0 in ids or not ids else []
    movers = [each for each in table.characters(id=tuple(sorted({*ids, *party}))) if each.location_id != place.id]
    if movers:
        movement.move(table, movers, place)
    elif not table.events:
        raise Refused(_NOBODY_TO_MOVE)
