"""Giving, reviewing and resolving orders."""

from markupsafe import Markup

from campaign.actions.orders.common import require_can_order
from campaign.actions.orders.d20 import give_orders, repeat_orders, resolve_at_once
from campaign.language import Phrase, Voice, join_lines
from campaign.narration.d20.orders import list_claim_buttons, show_order
from campaign.narration.messages import Button, Message, make_own_button
from campaign.narration.refusals import Refused, explain
from campaign.parsing.args import Option
from campaign.parsing.d20 import read_orders
from campaign.rules.d20 import ordering
from campaign.rules.d20.order_visibility import sees_all_orders, word
from campaign.rules.d20.orders import Order, Stage
from campaign.rules.d20.rows import Fighter
from campaign.rules.refusal import Refusal
from telegram_bot.commands.d20.order_menu import AGAIN, CLEAR, ask_orders, list_known, make_scene
from telegram_bot.routing.choices import OFF, WHO, choose_character, choose_several, list_groups
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import GM, command

_FULL = Phrase("{who}: все действия заявлены. Что сделать?", "{who} has ordered every action. What now?")
_REPLACE = ("replace", "заменить", "замена")


@command(
    "do",
    "заявка",
    "делаю",
    summary=Phrase("Заявка на ход: два действия", "Order this turn's two actions"),
    topic="fight",
    examples=[
        Phrase("/do атака Гуль, в голову; уклонение", "/do attack Ghoul, head; dodge"),
        Phrase("/do применить Аптечка, Борис; блок, контратака", "/do use Medkit, Bob; block, counter"),
        Phrase("/do отмена", "/do cancel"),
    ],
)
def do(call: Call) -> None:
    me, table, written = call.me(), call.table, call.args.unread
    require_can_order(table, me, by_gm=call.is_gm)
    orders, replacing = _read(call, me)
    terms = {"by_gm": call.is_gm, "secret": call.visit.private}
    if orders == AGAIN:
        repeat_orders(table, me, **terms)
        return
    new = [] if isinstance(orders, str) else orders
    has_secrets = not replacing and not sees_all_orders(call.chat_view.viewer, me)
    room_if_replaced = ordering.count_free(table, me, ordering.list_kept(me, replacing=True))
    try:
        give_orders(table, me, new, replacing=replacing or orders == CLEAR, **terms)
    except Refusal as refusal:
        # Why an order is impossible may follow from a secret one. How many actions are left is no secret.
        call.visit.answers_privately |= has_secrets and refusal.code != "too_many_actions"
        if refusal.code != "too_many_actions" or len(new) > room_if_replaced:
            raise
        note = f"\n{call.visit.note}" if call.visit.note else ""
        button = make_own_button(
            call.voice.label("Заменить заявку", "Replace my orders"), me.name, f"/do replace {written}{note}"
        )
        raise Refused(explain(refusal), buttons=[[button]]) from refusal


def _read(call: Call, me: Fighter) -> tuple[list[Order] | str, bool]:
    """The new orders, or `AGAIN` or `CLEAR`; and whether they replace those already given."""
    args = call.args
    if args.flag(*OFF, "clear", "отменить", "сброс"):
        args.done()
        return CLEAR, True
    if args.flag("again", "same", "снова", "повтор", "как раньше"):
        args.done()
        return AGAIN, True
    replacing = args.flag(*_REPLACE)
    kept = ordering.list_kept(me, replacing=replacing)
    if not args.empty:
        return read_orders(args, make_scene(call, me), list_known(call, me, kept)), replacing
    args.bare = True
    if not ordering.count_free(call.table, me, kept):
        if not any(each.pending for each in kept):
            raise Refusal("too_many_actions", who=me.name, most=ordering.count_actions(call.table, me), free=0)
        ways = [
            Option("", "replace", label=Phrase("Заменить заявку", "Replace my orders")),
            Option(CLEAR, CLEAR, label=Phrase("🗑 Стереть заявку", "🗑 Clear my orders")),
        ]
        if args.ask(_FULL(who=me.name), ways):
            return CLEAR, True
        replacing, kept = True, ordering.list_kept(me, replacing=True)
    return ask_orders(call, me, list_known(call, me, kept)), replacing


def _show_orders(call: Call, character: Fighter, voice: Voice) -> Markup:
    marks = {Stage.DONE: " ✔", Stage.SKIPPED: " ⏭"}
    given = character.orders or ([] if character.pc else character.standing_orders)
    parts = [
        show_order(word(call.table, each), voice) + (" ⚖️" if each.has_claim else marks.get(each.stage, ""))
        for each in given
    ]
    usual = voice(" <i>(каждый ход)</i>", " <i>(standing)</i>") if given and given[0].standing else ""
    return Markup("<b>{}</b>: {}{}").format(character.name, Markup("; ").join(parts) or "—", usual)


@command(
    "orders",
    "заявки",
    summary=Phrase("Заявки всех, в личном чате", "Everyone's orders, in private"),
    topic="gm",
    role=GM,
    private=True,
)
def list_orders(call: Call) -> Message:
    call.args.done()
    voice, turn = Voice(call.voice.language, is_gm=True), call.table.frame.turn
    cast = sorted((each for each in call.table.cast() if each.active), key=lambda each: not each.pc)
    lines = [
        voice("📋 <b>Заявки на ход {n}</b>", "📋 <b>Orders for turn {n}</b>", n=turn),
        *(_show_orders(call, each, voice) for each in cast),
    ]
    buttons = [list_claim_buttons(each.name, voice) for each in cast if each.has_claim]
    buttons.append([Button(voice.label("🔔 Завершить ход", "🔔 End the turn"), f"/endturn {turn}")])
    return Message(join_lines(lines), buttons, private=True)


@command(
    "claim",
    "спорное",
    summary=Phrase("Принять или вычеркнуть спорное в заявке", "Approve or strike a claim"),
    topic="gm",
    role=GM,
    private=True,
)
def claim(call: Call) -> None:
    claimants = {pc.id for pc in call.table.pcs() if pc.has_claim}
    character = choose_character(call, offer=lambda each: each.id in claimants, nothing=explain(Refusal("no_request")))
    ways = [
        Option(True, "approve", ("одобрить",), Phrase("👍 Одобрить", "👍 Approve")),
        Option(False, "strike", ("вычеркнуть",), Phrase("✂️ Вычеркнуть", "✂️ Strike")),
    ]
    approved = call.args.choose(Phrase("Как решим?", "What is the ruling?"), ways)
    call.args.done()
    ordering.judge_claims(call.table, character, approved=approved)


@command(
    "resolve",
    "разыграть",
    "разрешить",
    summary=Phrase("Разыграть чьи-то заявки сразу", "Resolve some orders at once"),
    topic="gm",
    examples=[Phrase("/resolve Гуль", "/resolve Ghoul")],
    role=GM,
)
def resolve(call: Call) -> None:
    chosen = set(choose_several(call, offer=lambda each: each.active))
    while not call.args.empty:
        chosen.update(choose_several(call))
    resolve_at_once(call.table, chosen)


@command(
    "standing",
    "всегда",
    summary=Phrase("Что существо делает каждый ход", "What an NPC does every turn"),
    topic="world",
    examples=[Phrase("/standing Гуль, атака любой", "/standing Ghoul, attack any")],
    role=GM,
    private=True,
)
def standing(call: Call) -> None:
    npcs = [each for each in call.sender_view.roster.values() if not each.pc]
    group = call.table.characters(id=call.args.choose(WHO, list_groups(npcs)))
    usual = [
        call.voice.label("атака любой", "attack any"),
        call.voice.label("атака любой; атака любой", "attack any; attack any"),
        "off",
    ]
    text = call.args.rest(Phrase("Что делать каждый ход?", "What does it do every turn?"), usual)
    for character in group:
        args = call.with_actor(character, "" if text.lower() in OFF else text).args
        ordering.set_standing_orders(call.table, character, read_orders(args, make_scene(call, character)))
