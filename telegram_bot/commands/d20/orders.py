"""Giving, reviewing and resolving orders."""

from markupsafe import Markup

from campaign.language import Phrase, Voice, join_lines
from campaign.narration.d20.orders import list_claim_buttons, show_order
from campaign.narration.messages import Button, Message
from campaign.narration.refusals import Refused, explain
from campaign.narration.telling import make_own_button
from campaign.parsing.args import Option
from campaign.parsing.d20 import read_orders
from campaign.rules.common.harm import require_active
from campaign.rules.common.places import require_unlocked
from campaign.rules.d20 import ordering
from campaign.rules.d20.events import ResolvedAtOnce
from campaign.rules.d20.order_visibility import sees_all_orders, word
from campaign.rules.d20.orders import Order, Stage
from campaign.rules.d20.resolution import resolve as resolve_orders
from campaign.rules.d20.state import Fighter
from campaign.rules.refusal import Refusal
from telegram_bot.call import Call
from telegram_bot.choices import OFF, WHO, choose_character, choose_several, list_groups
from telegram_bot.commands.d20.wizard import AGAIN, CLEAR, ask_orders, make_scene
from telegram_bot.registry import GM, command

_NO_LAST = Phrase("В прошлых ходах заявок не было.", "There are no earlier orders to repeat.")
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
    system="d20",
)
def do(call: Call) -> None:
    me, table, args = call.me(), call.table, call.args
    require_active(table, me)
    if not call.is_gm:
        require_unlocked(table)
    ordering.withdraw(me, standing_only=True)
    written = args.unread
    orders = _read(call, me)
    if orders == CLEAR:
        ordering.withdraw(me)
    elif orders == AGAIN and not me.last_orders:
        raise Refused(_NO_LAST)
    elif orders == AGAIN:
        ordering.withdraw(me)
    new = list(me.last_orders) if orders == AGAIN else [] if isinstance(orders, str) else orders
    has_secrets = not sees_all_orders(call.chat_view.viewer, me)
    try:
        ordering.give_orders(table, me, new, secret=call.visit.private, trusted=call.is_gm)
    except Refusal as refusal:
        # Why an order is impossible may follow from a secret one. How many actions are left is no secret.
        call.visit.answers_privately |= refusal.code != "too_many_actions" and has_secrets
        pending = sum(each.pending for each in me.orders)
        if refusal.code != "too_many_actions" or not pending or len(new) > pending + ordering.count_free(table, me):
            raise
        note = f"\n{call.visit.note}" if call.visit.note else ""
        button = make_own_button(
            call.voice.label("Заменить заявку", "Replace my orders"), me.name, f"/do replace {written}{note}"
        )
        raise Refused(explain(refusal), buttons=[[button]]) from refusal


def _read(call: Call, me: Fighter) -> list[Order] | str:
    args = call.args
    if args.flag(*OFF, "clear", "отменить", "сброс"):
        args.done()
        return CLEAR
    if args.flag("again", "same", "снова", "повтор", "как раньше"):
        args.done()
        return AGAIN
    if args.flag(*_REPLACE):
        ordering.withdraw(me)
    if not args.empty:
        return read_orders(args, make_scene(call, me), me.orders)
    args.bare = True
    if not ordering.count_free(call.table, me):
        if not any(each.pending for each in me.orders):
            raise Refusal("too_many_actions", who=me.name, most=ordering.count_actions(call.table, me), free=0)
        ways = [
            Option("", "replace", label=Phrase("Заменить заявку", "Replace my orders")),
            Option(CLEAR, CLEAR, label=Phrase("🗑 Стереть заявку", "🗑 Clear my orders")),
        ]
        if args.ask(_FULL(who=me.name), ways):
            return CLEAR
        ordering.withdraw(me)
    return ask_orders(call, me)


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
    system="d20",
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
    system="d20",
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
    system="d20",
)
def resolve(call: Call) -> None:
    chosen = set(choose_several(call, offer=lambda each: each.active))
    while not call.args.empty:
        chosen.update(choose_several(call))
    actors = sorted(chosen, key=lambda each: each.id)
    for actor in actors:
        ordering.adopt_standing_orders(call.table, actor)
    if not any(order.pending for actor in actors for order in actor.orders):
        raise Refusal("nothing_to_resolve", who=[each.name for each in actors])
    call.table.emit(ResolvedAtOnce(), scene=call.table.sight.find_scene_around(*actors))
    resolve_orders(call.table, actors)


@command(
    "standing",
    "всегда",
    summary=Phrase("Что существо делает каждый ход", "What an NPC does every turn"),
    topic="world",
    examples=[Phrase("/standing Гуль, атака любой", "/standing Ghoul, attack any")],
    role=GM,
    system="d20",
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
