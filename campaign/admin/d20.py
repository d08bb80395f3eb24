"""The d20 crawl at the desk: its form sections, standing orders, and the page of the turn's orders."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.actions.edits import Editor
from campaign.actions.reading import read_table
from campaign.actions.session import Session
from campaign.admin.access import open_campaign
from campaign.admin.commands import DEEDS, Deed, attempt, press
from campaign.admin.games import DESKS, GameDesk, MenuItem, Worded
from campaign.admin.site import show_page
from campaign.language import Phrase, get_web_language, web
from campaign.narration.d20.words import write_order
from campaign.narration.refusals import Refused, explain
from campaign.parsing.d20 import read_written_orders
from campaign.rules.common.state import Character
from campaign.rules.common.table import AnyTable
from campaign.rules.d20 import ordering
from campaign.rules.d20.orders import Order
from campaign.rules.d20.state import STATS, TRAITS, Fighter
from campaign.rules.refusal import Refusal

_OVERTAKEN = Phrase(
    "пока страница была открыта, заявка изменилась. Посмотрите новую и сохраните ещё раз.",
    "the orders changed while this page was open. Look at them, and save again.",
)


def _write(table: AnyTable, orders: Iterable[Order]) -> str:
    return "; ".join(write_order(ordering.word(table, order), get_web_language()) for order in orders)


def _write_pending(table: AnyTable, character: Fighter) -> str:
    return _write(table, (order for order in character.orders if order.pending))


def _save_standing_orders(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    editor.finish()
    game: AnyTable = session.table
    character = game.character(row_id)
    if character.pc and text:
        raise Refusal("npcs_only")
    ordering.set_standing_orders(game, character, read_written_orders(text, game, character))


def _judge(*, approved: bool) -> Deed:
    def deed(session: Session, character_id: int) -> None:
        table: AnyTable = session.table
        if table.find(Character, character_id) is None:
            raise Refusal("row_is_gone")
        ordering.judge_claims(table, table.character(character_id), approved=approved)

    return deed


def _save_orders(session: Session, request: HttpRequest) -> None:
    table: AnyTable = session.table
    if request.POST.get("turn") != str(table.frame.turn):
        raise Refusal("turn_is_over", number=request.POST.get("turn", "")[:9])
    for character in table.cast():
        text, shown = (request.POST.get(f"{name}-{character.id}", "").strip() for name in ("orders", "shown"))
        try:
            if text != shown and shown != _write_pending(table, character):
                raise Refused(_OVERTAKEN)
            if text != shown:
                secret = not character.orders or any(order.secret for order in character.orders)
                ordering.withdraw(character)
                ordering.give_orders(
                    table, character, read_written_orders(text, table, character), secret=secret, trusted=True
                )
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
        "usual": "" if character.pc else _write(table, character.standing_orders),
        "done": _write(table, (order for order in character.orders if not order.pending)),
        "claim": character.has_claim,
        "secret": character.pc and any(order.secret for order in character.orders),
    }


DESKS["d20"] = GameDesk(
    worded={
        ("character", "standing_orders"): Worded(
            web("Каждый ход", "Standing orders"),
            web(
                "Что существо делает без заявки, словами /do: «атака любой; уклонение».",
                "What an NPC does unordered, in /do words: “attack any; dodge”.",
            ),
            lambda table, character: _write(table, character.standing_orders),
            _save_standing_orders,
        )
    },
    menu=[MenuItem(web("Заявки", "Orders"), "swords", "admin:orders", of_campaign=True)],
    sections={
        "character": {
            web("Характеристики и оружие", "Stats and arms"): (*STATS, "wields", "empty_handed", "stoppage_checked"),
            web("Природа существа", "An NPC's nature"): ("standing_orders", *TRAITS, "silver_hits"),
        },
        "item": {
            web("Оружие", "Weapon"): (
                "damage",
                "accuracy",
                "initiative",
                "vital",
                "heavy",
                "windup",
                "natural",
                "nonlethal",
                "fire",
                "silver",
                "fragments",
            ),
            web("Стрельба", "Shooting"): ("size", "mechanism", "shots", "burst", "magazine", "ammo", "sights"),
            web("Лекарство", "Aid"): ("heal", "calm", "treats_burns"),
        },
        "campaign": {
            web("Бой", "Combat"): (
                "dodge_skill",
                "unarmed_skill",
                "limb_difficulty",
                "cover_difficulty",
                "thrown_strength",
                "escape",
                "throw_back",
                "dud_up_to",
            )
        },
    },
    unused=frozenset({("skill", "covers")}),
    columns={"item": ("kind", "damage")},
)
