"""The d20 crawl's part in the shared commands."""

from markupsafe import Markup

from campaign.language import Phrase, join_lines
from campaign.narration.chances import show_chance
from campaign.narration.d20.orders import show_order
from campaign.parsing import d20 as reading
from campaign.rules.common.events import add_modifiers
from campaign.rules.d20 import ordering, rolls
from campaign.rules.d20.creation import BuildOffered
from campaign.rules.d20.odds import reach
from campaign.rules.d20.orders import ATTACKS, Verb
from campaign.rules.d20.state import Fighter
from campaign.rules.refusal import Refusal
from telegram_bot.call import Call
from telegram_bot.commands.d20.sheets import read_asked_check, read_check
from telegram_bot.commands.d20.wizard import make_scene, weigh
from telegram_bot.games import ChatGame, RulesTopic, register_game


def _welcome(call: Call, character: Fighter) -> None:
    call.table.emit(BuildOffered(call.table.who(character)))


def _list_moves(call: Call, me: Fighter) -> list[str]:
    if not me.active:
        return ["post", "r", "whisper"]
    fresh = me.pc and not me.skills and not me.inventory
    return [*(["build"] if fresh else []), "do", "check", "go", "loot", "give", "drop", "post"]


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
    order = ordering.tie(table, me, reading.read_options(args, scene, reading.read_subject(args, scene, verb, ())), ())
    if order.anyone:
        raise Refusal("any_is_for_npcs")
    ordering.check_order(table, me, order, ())
    call.visit.secret |= call.is_gm
    chance = show_chance(weigh(call, me, order, (), knowing=call.is_gm))
    return join_lines(
        [
            Markup("📊 {}: {}").format(me.name, show_order(ordering.word(table, order), voice)),
            voice("Попасть хоть раз: <b>{p}</b>", "To land at least one hit: <b>{p}</b>", p=chance),
            voice("С учётом защиты цели.", "The target's defence is counted.")
            if call.is_gm
            else voice("Если цель не защищается.", "If the target does not defend."),
        ]
    )


_RULES = (
    RulesTopic(
        "actions",
        Phrase("Действия", "Actions"),
        Phrase(
            "За ход — два действия (/do). В конце хода сначала идут все первые, потом все вторые; атаки — по Ловкости "
            "и инициативе оружия. Незаявленное действие становится уклонением.\nАтака: d20 + навык + характеристика "
            "против 10.",
            "You have two actions a turn (/do). At its end all first actions happen, then all second ones; attacks go "
            "by Agility and the weapon's initiative. An unordered action is a dodge.\nAn attack is d20 + skill + stat "
            "against 10.",
        ),
    ),
    RulesTopic(
        "melee",
        Phrase("Ближний бой и защита", "Melee and defence"),
        Phrase(
            "Атака — два удара (тяжёлым оружием или на ходу — один). Урон: d20 + 5 × Сила + оружие.\nВ голову труднее "
            "на 3, обычно урон двойной. В руку или ногу труднее на {limb_difficulty}: половина урона и шанс травмы.\n"
            "Уклонение ({dodge_skill}) и блок должны добрать до суммы атаки. Блок обрывает атаку и может обезоружить, "
            "сбить, оглушить или дать контратаку.",
            "An attack is two strikes (one if heavy or on the move). Damage: d20 + 5 × Strength + weapon.\nThe head "
            "is 3 harder, usually for double damage. A limb is {limb_difficulty} harder: half damage and a chance of "
            "injury.\nA dodge ({dodge_skill}) or block must reach the attack's total. A block ends the attack, and "
            "may disarm, knock down, stun or counter.",
        ),
    ),
    RulesTopic(
        "shooting",
        Phrase("Стрельба", "Shooting"),
        Phrase(
            "Выстрел: d20 + навык + Восприятие; урон d20 + оружие. Прицеливание: +2 за действие. На ходу −3, на бегу "
            "−5; цель в укрытии труднее на {cover_difficulty}. В упор короткий ствол не промахивается, а большой бьёт "
            "с −6.\nНа 13 — бросок Удачи на осечку, один раз между привалами.",
            "A shot is d20 + skill + Perception; damage is d20 + weapon. Aiming: +2 an action. Walking −3, running "
            "−5; a target in cover is {cover_difficulty} harder. At point-blank a short gun cannot miss, and a large "
            "one is at −6.\nA 13 calls for a Luck roll for a stoppage, once between rests.",
        ),
    ),
    RulesTopic(
        "throwing",
        Phrase("Метание и гранаты", "Throwing and grenades"),
        Phrase(
            "Бросок: d20 + Ловкость + Восприятие. Клинок наносит d20 + Сила × {thrown_strength} + оружие.\nВзрыв: 300 "
            "+ d20. С уклонением в запасе можно уйти (против {escape}) или отбросить гранату (против {throw_back}). "
            "Осколки останавливает укрытие, а лёжа их на 4 меньше.",
            "A throw is d20 + Agility + Perception. A blade deals d20 + Strength × {thrown_strength} + weapon.\nA "
            "blast deals 300 + d20. With a dodge held you may escape (against {escape}) or throw it back (against "
            "{throw_back}). Cover stops fragments, and lying prone takes 4 fewer.",
        ),
    ),
    RulesTopic(
        "harm",
        Phrase("Раны", "Harm"),
        Phrase(
            "При 0 ОЗ герой при смерти, пока его не подлечат. Ходов на спасение: {bleed_out} (0 — без предела). Огонь "
            "снижает максимум ОЗ, пока не обработаны ожоги. Серебро губит сверхъестественных.",
            "At 0 HP a PC is dying until healed. Turns to save it: {bleed_out} (0 is no limit). Fire lowers maximum "
            "HP until the burns are treated. Silver destroys the supernatural.",
        ),
    ),
)

register_game(
    "d20",
    ChatGame(
        title=Phrase("d20: хоррор в подземелье", "d20: a horror crawl"),
        blurb=Phrase("Заброшенная лечебница, где вас уже ждут.", "An abandoned infirmary, where you are expected."),
        aliases=("д20", "к20"),
        welcome=_welcome,
        moves=_list_moves,
        how_to_play=Phrase(
            "У вас два действия за ход: заявите их командой /do, в группе или тайно, в личном чате. В конце хода всё "
            "происходит разом. Следите за ОЗ и ПС: /sheet",
            "You have two actions a turn: order them with /do, in the group or secretly in the private chat. At the "
            "turn's end everything happens at once. Watch your HP and psyche: /sheet",
        ),
        rules=_RULES,
        weigh=_weigh,
        read_check=read_asked_check,
    ),
)
