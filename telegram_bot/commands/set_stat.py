"""`/set`: the GM changes any number on a sheet."""

from collections.abc import Callable

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.narration.refusals import Refused
from campaign.narration.vocabulary import list_stat_words
from campaign.parsing.args import Option
from campaign.parsing.numbers import MINUS, NUMBER, SIGNED, read_signed
from campaign.rules.common import rulings
from campaign.rules.common.rows import Character
from campaign.rules.common.system import Dial
from telegram_bot.routing.choices import HP, PSYCHE, choose_character
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import GM, command


def list_dial_options(call: Call, character: Character) -> list[Option[Dial]]:
    options = []
    for dial in rulings.list_dials(call.table, character):
        word = list_stat_words()[dial.kind]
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
            Option(dial, name, names, f"{name}: {dial.value}", private=not character.pc and bool(dial.subject))
        )
    return options


def make_dial_opener(call: Call, character: Character) -> Callable[[str], Dial]:
    """An unknown name is a new skill, unless it begins with a kind of number that takes any subject."""

    def open_dial(name: str) -> Dial:
        first, _, subject = name.partition(" ")
        kind = next(
            (kind for kind, word in list_stat_words().items() if first.lower() in (kind, word.ru, word.en)), None
        )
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
    call.visit.answers_privately |= not call.group_view.sees_sheet(character)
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
