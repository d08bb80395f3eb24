"""The page of a d20 turn's orders."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.actions import turns
from campaign.actions.orders.d20 import give_orders
from campaign.actions.session import Session
from campaign.admin.access import open_campaign
from campaign.admin.buttons import ACTIONS, DeskAction, attempt, press
from campaign.admin.site import show_page
from campaign.language import Phrase, get_web_language, web
from campaign.narration.d20.words import write_order
from campaign.narration.refusals import WordedRefusal, explain
from campaign.parsing.d20 import read_written_orders
from campaign.rules.common.game_state import AnyState
from campaign.rules.common.rows import Character
from campaign.rules.common.visibility import GROUP
from campaign.rules.d20 import ordering
from campaign.rules.d20.order_visibility import sees_all_orders, word_order
from campaign.rules.d20.orders import Order
from campaign.rules.d20.rows import D20Character
from campaign.rules.refusal import Refusal
from campaign.storage.sql_store import read_state
from campaign.views.numbers import read_number

_OVERTAKEN = Phrase(
    "пока страница была открыта, заявка изменилась. Посмотрите новую и сохраните ещё раз.",
    "the orders changed while this page was open. Look at them, and save again.",
)


def write_orders(state: AnyState, orders: Iterable[Order]) -> str:
    return "; ".join(write_order(word_order(state, order), get_web_language()) for order in orders)


def _write_pending(state: AnyState, character: D20Character) -> str:
    return write_orders(state, (order for order in character.orders if order.pending))


def _judge(*, approved: bool) -> DeskAction:
    def action(session: Session, character_id: int) -> None:
        state: AnyState = session.state
        if state.find(Character, character_id) is None:
            raise Refusal("row_is_gone")
        ordering.judge_claims(state, state.character(character_id), approved=approved)

    return action


def _save_orders(session: Session, request: HttpRequest) -> None:
    state: AnyState = session.state
    turns.require_open(session, read_number(request.POST.get("turn", "")) or 0)
    for character in state.participants():
        text, shown = (request.POST.get(f"{name}-{character.id}", "").strip() for name in ("orders", "shown"))
        try:
            if text != shown and shown != _write_pending(state, character):
                raise WordedRefusal(_OVERTAKEN)
            if text != shown:
                secret = not character.orders or not sees_all_orders(GROUP, character)
                orders = read_written_orders(text, state, character)
                give_orders(state, character, orders, by_gm=True, secret=secret, replacing=True)
        except Refusal as refusal:
            raise WordedRefusal(Phrase.alike("{who}: {why}")(who=character.name, why=explain(refusal))) from refusal


def show_orders(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = open_campaign(request, campaign_id)
    if campaign.system != "d20":
        raise Http404
    # Any button saves what has been typed first, so that ending the turn loses no edit.
    if request.method == "POST" and not attempt(
        request, campaign, lambda session: _save_orders(session, request), quiet="do" in request.POST
    ):
        actions = {"endturn": ACTIONS["endturn"], "accept": _judge(approved=True), "strike": _judge(approved=False)}
        return press(request, campaign, actions) if "do" in request.POST else redirect(request.path)
    state = read_state(open_campaign(request, campaign_id))
    rows = [_describe(request, state, each) for each in state.participants() if each.active]
    groups = [
        (web("Герои", "PCs"), [row for row in rows if row["pc"]]),
        (web("Существа", "NPCs"), [row for row in rows if not row["pc"]]),
    ]
    return show_page(request, "orders", web("Заявки", "Orders"), turn_state=state.turn_state, groups=groups)


def _describe(request: HttpRequest, state: AnyState, character: D20Character) -> dict[str, Any]:
    shown = _write_pending(state, character)
    typed = request.POST.get(f"orders-{character.id}", shown)
    return {
        "id": character.id,
        "name": character.name,
        "pc": character.pc,
        "location": state.location(character.location_id).name,
        "shown": shown,
        "typed": typed if typed != request.POST.get(f"shown-{character.id}") else shown,
        "usual": "" if character.pc else write_orders(state, character.standing_orders),
        "done": write_orders(state, (order for order in character.orders if not order.pending)),
        "claim": character.has_claim,
        "secret": character.pc and not sees_all_orders(GROUP, character),
    }
