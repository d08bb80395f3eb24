"""The d20 crawl's part in the shared commands."""

from markupsafe import Markup

from campaign.language import Phrase, join_lines
from campaign.narration.chances import show_chance
from campaign.narration.d20.orders import show_order
from campaign.parsing import d20 as reading
from campaign.queries.d20.odds import weigh_order
from campaign.rules.common.events import add_modifiers
from campaign.rules.d20 import order_checks, rolls
from campaign.rules.d20.creation import BuildOffered
from campaign.rules.d20.odds import reach
from campaign.rules.d20.order_visibility import word
from campaign.rules.d20.orders import ATTACKS, Verb
from campaign.rules.d20.rows import Fighter
from campaign.rules.refusal import Refusal
from telegram_bot.commands.d20 import orders, sheets
from telegram_bot.commands.d20.order_menu import make_scene
from telegram_bot.commands.d20.rulebook import RULES
from telegram_bot.commands.d20.sheets import read_asked_check, read_check
from telegram_bot.routing.chat_games import ChatGame
from telegram_bot.routing.context import Call


def _welcome(call: Call, character: Fighter) -> None:
    call.table.emit(BuildOffered(call.table.who(character)))


def _weigh(call: Call) -> Markup:
    """`attack …` or `throw …` as in `/do`, or else a check."""
    args, table, voice, me = call.args, call.table, call.voice, call.me()
    verbs = [each for each in reading.list_verbs() if each.value in ATTACKS]
    verb = Verb.ATTACK if args.bare else next((each.value for each in verbs if args.flag(*each.spellings)), None)
    if verb is None:
        skill, stat, bonus, difficulty = read_check(call, [me])
        modifier, needed = (
            add_modifiers(rolls.list_check_modifiers(table, me, skill, stat, bonus)),
            rolls.STANDARD if difficulty is None else difficulty,
        )
        return voice(
            "📊 d20{m:+} против {n}: <b>{p}</b>",
            "📊 d20{m:+} vs {n}: <b>{p}</b>",
            m=modifier,
            n=needed,
            p=show_chance(reach(modifier, needed)),
        )
    scene = make_scene(call, me)
    order = order_checks.tie(
        table, me, reading.read_options(args, scene, reading.read_subject(args, scene, verb, ())), ()
    )
    if order.anyone:
        raise Refusal("any_is_for_npcs")
    order_checks.check_order(table, me, order, ())
    call.visit.answers_privately |= call.is_gm
    chance = show_chance(weigh_order(call.sender_view, me, order, ()))
    return join_lines(
        [
            Markup("📊 {}: {}").format(me.name, show_order(word(table, order), voice)),
            voice("Попасть хоть раз: <b>{p}</b>", "To land at least one hit: <b>{p}</b>", p=chance),
            voice("С учётом защиты цели.", "The target's defence is counted.")
            if call.is_gm
            else voice("Если цель не защищается.", "If the target does not defend."),
        ]
    )


CHAT = ChatGame(
    title=Phrase("d20: хоррор в подземелье", "d20: a horror crawl"),
    blurb=Phrase("Заброшенная лечебница, где вас уже ждут.", "An abandoned infirmary, where you are expected."),
    aliases=("д20", "к20"),
    welcome=_welcome,
    how_to_play=Phrase(
        "У вас два действия за ход: заявите их командой /do, в группе или тайно, в личном чате. В конце хода всё "
        "происходит разом. Следите за ОЗ и ПС: /sheet",
        "You have two actions a turn: order them with /do, in the group or secretly in the private chat. At the "
        "turn's end everything happens at once. Watch your HP and psyche: /sheet",
    ),
    rules=RULES,
    weigh=_weigh,
    read_check=read_asked_check,
    commands=(orders, sheets),
)
