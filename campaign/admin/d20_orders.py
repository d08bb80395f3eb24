"""The page of a d20 turn's orders."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.actions import turns
from campaign.actions.orders.d20 import give_orders
from campaign.actions.session import Session
from campaign.admin.access import open_campaign
from campaign.admin.buttons import DEEDS, Deed, attempt, press
from campaign.admin.site import show_page
from campaign.language import Phrase, get_web_language, web
from campaign.narration.d20.words import write_order
from campaign.narration.refusals import Refused, explain
from campaign.parsing.d20 import read_written_orders
from campaign.rules.common.game_state import AnyTable
from campaign.rules.common.rows import Character
from campaign.rules.common.visibility import GROUP
from campaign.rules.d20 import ordering
from campaign.rules.d20.order_visibility import sees_all_orders, word
from campaign.rules.d20.orders import Order
from campaign.rules.d20.rows import Fighter
from campaign.rules.refusal import Refusal
from campaign.storage.sql_store import read_table
from campaign.views.numbers import read_number

_OVERTAKEN = Phrase(
    "пока страница была открыта, заявка изменилась. Посмотрите новую и сохраните ещё раз.",
    "the orders changed while this page was open. Look at them, and save again.",
)


def write_orders(table: AnyTable, orders: Iterable[Order]) -> str:
    return "; ".join(write_order(word(table, order), get_web_language()) for order in orders)


def _write_pending(table: AnyTable, character: Fighter) -> str:
    return write_orders(table, (order for order in character.orders if order.pending))


def _judge(*, approved: bool) -> Deed:
    def deed(session: Session, character_id: int) -> None:
        table: AnyTable = session.table
        if table.find(Character, character_id) is None:
            raise Refusal("row_is_gone")
        ordering.judge_claims(table, table.character(character_id), approved=approved)

    return deed


def _save_orders(session: Session, request: HttpRequest) -> None:
    table: AnyTable = session.table
    turns.require_open(session, read_number(request.POST.get("turn", "")) or 0)
    for character in table.cast():
        text, shown = (request.POST.get(f"{name}-{character.id}", "").strip() for name in ("orders", "shown"))
        try:
            if text != shown and shown != _write_pending(table, character):
                raise Refused(_OVERTAKEN)
            if text != shown:
                secret = not character.orders or not sees_all_orders(GROUP, character)
                orders = read_written_orders(text, table, character)
                give_orders(table, character, orders, by_gm=True, secret=secret, replacing=True)
        except Refusal as refusal:
            raise Refused(Phrase.alike("{who}: {why}")(who=character.name, why=explain(refusal))) from refusal


def show_orders(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = open_campaign(request, campaign_id)
    if campaign.system != "d20":
        raise Http404
    # Any button saves what has been typed first, so that ending the turn loses no edit.
    if request.method == "POST" and not attempt(
        request, campaign, lambda session: _save_orders(session, request), quiet="do" in request.POST
    ):
        deeds = {"endturn": DEEDS["endturn"], "accept": _judge(approved=True), "strike": _judge(approved=False)}
        return press(request, campaign, deeds) if "do" in request.POST else redirect(request.path)
    table = read_table(open_campaign(request, campaign_id))
    rows = [_describe(request, table, each) for each in table.cast() if each.active]
    groups = [
        (web("Герои", "PCs"), [row for row in rows if row["pc"]]),
        (web("Существа", "NPCs"), [row for row in rows if not row["pc"]]),
    ]
    return show_page(request, "orders", web("Заявки", "Orders"), frame=table.frame, groups=groups)


def _describe(request: HttpRequest, table: AnyTable, character: Fighter) -> dict[str, Any]:
    shown = _write_pending(table, character)
    typed = request.POST.get(f"orders-{character.id}", shown)
    return {
        "id": character.id,
        "name": character.name,
        "pc": character.pc,
        "location": table.location(character.location_id).name,
        "shown": shown,
        "typed": typed if typed != request.POST.get(f"shown-{character.id}") else shown,
        "usual": "" if character.pc else write_orders(table, character.standing_orders),
        "done": write_orders(table, (order for order in character.orders if not order.pending)),
        "claim": character.has_claim,
        "secret": character.pc and not sees_all_orders(GROUP, character),
    }
