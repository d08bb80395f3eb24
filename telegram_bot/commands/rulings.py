"""The GM's rulings on a character: harm, psyche, status, effects, numbers and the bench."""

import re
from collections.abc import Callable
from dataclasses import replace

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.limits import AMOUNT_LENGTH, LARGEST_NUMBER
from campaign.narration.refusals import Refused
from campaign.narration.terms import DIALS, STATUSES, read_effect, spell_effect
from campaign.parsing.args import Args, Option
from campaign.parsing.numbers import MINUS, NUMBER, SIGNED, is_minus, read_signed
from campaign.rules.common import effects, roster, rulings
from campaign.rules.common.harm import set_status
from campaign.rules.common.state import Character, Effect, Status
from campaign.rules.common.system import Dial
from campaign.rules.common.talk import CheckAsked
from campaign.rules.dice import check_amount
from campaign.rules.refusal import Refusal
from telegram_bot.call import Call
from telegram_bot.choices import OFF, choose_character, choose_several
from telegram_bot.games import GAMES
from telegram_bot.registry import GM, command

HP, PSYCHE = "hp|оз|хп", "psy|psyche|пс"
_FIRE = ("fire", "огонь", "огнём", "ожог")
_CHANGE = Phrase(
    "На сколько? Знак обязателен: −5 отнимает, +1d6 добавляет, =50 задаёт.",
    "By how much? The sign is needed: −5 takes, +1d6 gives, =50 sets.",
)
_STATUS_WORDS = {
    Status.ACTIVE: ("активен", "жив", "жива"),
    Status.DEFEATED: ("побеждён", "повержен"),
    Status.DYING: ("умирает",),
    Status.UNCONSCIOUS: ("оглушён",),
    Status.DEAD: ("мёртв", "мертва", "убит", "убита"),
}
_AMOUNT = rf"[{MINUS}+]?\s?[0-9dкд][0-9dкдkhl%!+*/(){MINUS}]*"
_TURNS = rf"({NUMBER})\s?(?:turns?|ход(?:а|ов)?)"
_UNTIL_REST = r"(?:until\s+)?rest|(?:до\s+)?привала?"
_TERM = rf"{SIGNED}|(?:{HP}|{PSYCHE})\s?{_AMOUNT}|{_TURNS}|{_UNTIL_REST}|{'|'.join(OFF)}"
_TERMS = Phrase("Что делает эффект? Например: −2, hp −3, 3 хода.", "What does it do? For example: −2, hp −3, 3 turns.")


def _read_change(call: Call, *, with_fire: bool = False) -> tuple[str, str, bool]:
    text = call.args.rest(_CHANGE, ("-1d6", "-5", "-10", "-20", "+1d6", "+5", "+10", "+20"))
    fire = re.search(rf"(?:^|[\s,]+)(?:{'|'.join(_FIRE)})$", text, re.IGNORECASE) if with_fire else None
    written = text[: fire.start()] if fire else text
    if not written or not (is_minus(written[0]) or (written[0] in "+=" and not fire)):
        raise Refused(Phrase("«{text}» не подходит. {how}", "“{text}” won't do. {how}")(text=text[:40], how=_CHANGE))
    return "-" if is_minus(written[0]) else written[0], written[1:], fire is not None


@command(
    "hp",
    "оз",
    "хп",
    summary=Phrase("Ранить, лечить или задать ОЗ", "Harm, heal or set HP"),
    topic="rulings",
    examples=[Phrase("/hp Анна, -1d6", "/hp Ann, -1d6"), Phrase("/hp все, -5, огонь", "/hp all, -5, fire")],
    role=GM,
)
def hp(call: Call) -> None:
    characters = choose_several(call)
    sign, written, fire = _read_change(call, with_fire=True)
    rulings.rule_hp(call.table, characters, sign, written, fire=fire)


@command(
    "psy",
    "пс",
    "психика",
    summary=Phrase("Отнять, вернуть или задать ПС", "Take, restore or set psyche"),
    topic="rulings",
    examples=[Phrase("/psy Морг, -5", "/psy Morgue, -5"), Phrase("/psy Анна, =50", "/psy Ann, =50")],
    role=GM,
)
def psy(call: Call) -> None:
    characters = choose_several(call)
    rulings.rule_psyche(call.table, characters, *_read_change(call)[:2])


@command(
    "status",
    "статус",
    "состояние",
    summary=Phrase("Объявить павшим или вернуть в строй", "Rule someone down, dead or active"),
    topic="rulings",
    examples=[Phrase("/status Гуль, мёртв", "/status Ghoul, dead")],
    role=GM,
)
def status(call: Call) -> None:
    character = choose_character(call)
    options = [
        Option(each, each.value, (STATUSES[each].ru, *_STATUS_WORDS[each]), STATUSES[each], each != character.status)
        for each in call.table.system.statuses
    ]
    chosen = call.args.choose(Phrase("Что с ним?", "What is its status?"), options)
    call.args.done()
    if chosen == character.status:
        raise Refusal("same_status", who=character.name)
    set_status(call.table, character, chosen)


@command(
    "effect",
    "эффект",
    summary=Phrase("Наложить или снять эффект", "Put an effect on, or take it off"),
    topic="rulings",
    examples=[
        Phrase("/effect Анна, Яд, -2, hp -3, 3 хода", "/effect Ann, Poison, -2, hp -3, 3 turns"),
        Phrase("/effect Борис, Простуда, off", "/effect Bob, Cold, off"),
    ],
    role=GM,
)
def effect(call: Call) -> None:
    table, characters = call.table, choose_several(call)
    builtin = effects.list_builtin_effects(table.system)
    present = [each.name for character in characters for each in character.effects]
    words = [spell_effect(name, call.voice.language) for name in dict.fromkeys([*present, *builtin])]
    written = call.args.rest(Phrase("Какой эффект?", "Which effect?"), words)
    cut = re.search(rf",|\s(?=(?:{_TERM})(?![^\s,]))", written, re.IGNORECASE)
    name = read_effect(written[: cut.start()] if cut else written)
    terms = written[cut.end() :] if cut else ""
    if call.args.bare and not terms and (name not in builtin or name in present):
        offers = ("-1", "-2", "+2", call.voice.label("-2, до привала", "-2, rest"), "hp -3", "psy -3")
        terms = call.args.type_in(_TERMS, ("off", *offers) if name in present else offers)
    effects.check_not_threshold(table, name)
    args = Args(terms)
    if args.flag(*OFF):
        args.done()
        if not [each for each in characters if effects.end_effect(table, each, name)]:
            raise Refusal("no_such_effect", who=[each.name for each in characters])
        return
    made = _read_terms(
        args, effects.make_builtin_effect(table, name) if name in builtin else Effect(name=name), table.frame.turn
    )
    for character in characters:
        if not character.find_effect(name):
            check_new_name(call.session, "effect", name, {"character_id": character.id})
        effects.put_effect(table, character, replace(made))
        table.system.settle(table, character)


def _read_terms(args: Args, effect: Effect, turn: int) -> Effect:
    while not args.empty:
        if found := args.take(_TURNS):
            _check_range(int(found[1]), 1)
            effect.last_turn, effect.until_rest = turn + int(found[1]) - 1, False
        elif args.take(_UNTIL_REST):
            effect.last_turn, effect.until_rest = None, True
        elif found := args.take(SIGNED):
            effect.modifier = _check_range(read_signed(found[0]), -LARGEST_NUMBER)
        elif found := args.take(rf"(?:({HP})|{PSYCHE})\s?({_AMOUNT})"):
            check_amount(found[2])
            if len(found[2]) > AMOUNT_LENGTH:
                raise Refusal("too_many", most=AMOUNT_LENGTH)
            setattr(effect, "hp" if found[1] else "psyche", found[2])
        else:
            args.done()
    return effect


def _check_range(value: int, low: int) -> int:
    if not low <= value <= LARGEST_NUMBER:
        raise Refusal("out_of_range", value=value, low=low, high=LARGEST_NUMBER)
    return value


def list_dial_options(call: Call, character: Character) -> list[Option[Dial]]:
    options = []
    for dial in rulings.list_dials(call.table, character):
        word = DIALS[dial.kind]
        names = [
            f"{each} {dial.subject}".strip() for each in (word.text(call.voice.language), word.ru, word.en, dial.kind)
        ]
        names += [
            f"max {each}"
            for each in (HP if dial.kind == "max_hp" else PSYCHE).split("|")
            if dial.kind.startswith("max_")
        ]
        name = dial.subject if dial.kind == "skill" else names[0]
        options.append(
            Option(dial, name, names, f"{name}: {dial.value}", secret=not character.pc and bool(dial.subject))
        )
    return options


def make_dial_opener(call: Call, character: Character) -> Callable[[str], Dial]:
    """An unknown name is a new skill, unless it begins with a kind of number that takes any subject."""

    def open_dial(name: str) -> Dial:
        first, _, subject = name.partition(" ")
        kind = next((kind for kind, word in DIALS.items() if first.lower() in (kind, word.ru, word.en)), None)
        if kind and subject and kind != "skill":
            if dial := call.table.system.open_dial(call.table, character, kind, subject):
                return dial
            raise Refused(
                Phrase("{who}: нет такого — «{name}».", "{who} has no “{name}”.")(who=character.name, name=name)
            )
        name = subject if kind and subject else name
        if character.id:
            check_new_name(call.session, "skill", name, {"character_id": character.id})
        return rulings.open_skill_dial(call.table, character, name)

    return open_dial


@command(
    "set",
    "задать",
    summary=Phrase("Изменить число на листе", "Change a number on a sheet"),
    topic="rulings",
    examples=[
        Phrase("/set Анна, Ножи, +1", "/set Ann, Knives, +1"),
        Phrase("/set Анна, максимум ПС, =80", "/set Ann, max psyche, =80"),
    ],
    role=GM,
)
def set_number(call: Call) -> None:
    character = choose_character(call, bestiary=True)
    call.visit.secret |= not character.pc
    change = rf"{SIGNED}|=\s?[{MINUS}]?{NUMBER}"
    dial = call.args.choose(
        Phrase("Что изменить?", "Change what?"),
        list_dial_options(call, character),
        make_dial_opener(call, character),
        until=change,
        freely=True,
    )
    prompt = Phrase("На сколько? +1, −1 или =3.", "By how much? +1, −1 or =3.")
    written = call.args.value(prompt, change, ("-2", "-1", "+1", "+2"))[0]
    call.args.done()
    value = read_signed(written.lstrip("= ")) + (0 if written.startswith("=") else dial.value)
    rulings.turn_dial(call.table, character, dial, value)


@command(
    "bench",
    "запас",
    summary=Phrase("Убрать героя в запас или вернуть", "Bench a character, or bring it back"),
    topic="rulings",
    examples=[Phrase("/bench Борис", "/bench Bob")],
    role=GM,
)
def bench(call: Call) -> None:
    character = choose_character(call, offer=lambda each: each.pc)
    back = call.args.flag(*OFF) or (call.args.bare and character.benched)
    call.args.done()
    roster.bench(call.table, character, benched=not back)


@command(
    "ask",
    "спросить",
    "потребовать",
    summary=Phrase("Попросить игрока о проверке", "Call for a check"),
    topic="rulings",
    examples=[Phrase("/ask Анна, Ножи, против 10", "/ask Ann, Knives, vs 10")],
    role=GM,
)
def ask(call: Call) -> None:
    characters = choose_several(call, offer=lambda each: each.pc and each.active)
    check = GAMES[call.session.campaign.system].read_check(call, characters)
    call.table.emit(CheckAsked(tuple(map(call.table.who, characters)), check))
