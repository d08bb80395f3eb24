"""`/set`: the GM changes any number on a sheet."""

from collections.abc import Callable
from dataclasses import replace

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.narration.refusals import WordedRefusal
from campaign.narration.vocabulary import list_stat_words
from campaign.parsing.args import Args, Option
from campaign.parsing.numbers import MINUS, NUMBER, SIGNED, read_signed
from campaign.rules.common import rulings
from campaign.rules.common.rows import Character
from campaign.rules.common.system import EditableStat
from telegram_bot.routing.choices import HP, PSYCHE
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.hordes import choose_several
from telegram_bot.routing.registry import GM, command


def list_stat_options(ctx: CommandContext, character: Character) -> list[Option[EditableStat]]:
    options = []
    for editable in rulings.list_editable_stats(ctx.state, character):
        word = list_stat_words()[editable.kind]
        names = [
            f"{each} {editable.subject}".strip()
            for each in (word.text(ctx.reader.language), word.ru, word.en, editable.kind)
        ]
        names += [
            f"max {each}"
            for each in (HP if editable.kind == "max_hp" else PSYCHE).split("|")
            if editable.kind.startswith("max_")
        ]
        name = editable.subject if editable.kind == "skill" else names[0]
        options.append(
            Option(
                editable, name, names, f"{name}: {editable.value}", private=not character.pc and bool(editable.subject)
            )
        )
    return options


def make_stat_opener(ctx: CommandContext, character: Character) -> Callable[[str], EditableStat]:
    """An unknown name is a new skill, unless it begins with a kind of number that takes any subject."""

    def open_stat(name: str) -> EditableStat:
        first, _, subject = name.partition(" ")
        kind = next(
            (kind for kind, word in list_stat_words().items() if first.lower() in (kind, word.ru, word.en)), None
        )
        if kind and subject and kind != "skill":
            if editable := ctx.state.system.open_stat(ctx.state, character, kind, subject):
                return editable
            raise WordedRefusal(
                Phrase("{who}: на листе нет «{name}».", "{who} has no “{name}”.")(who=character.name, name=name)
            )
        if not kind and (editable := ctx.state.system.open_stat(ctx.state, character, "", name)):
            return editable
        name = subject if kind and subject else name
        if character.id:
            check_new_name(ctx.session, "skill", name, {"character_id": character.id})
        return rulings.open_skill_stat(ctx.state, character, name)

    return open_stat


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
def set_number(ctx: CommandContext) -> None:
    characters = choose_several(ctx, lambda each: True, then=r"[^\W\d]", bestiary=True)
    written = ctx.args.rest()
    for character in ctx.share_answers(characters):
        args = Args(written, ctx.args.answers)
        args.bare = ctx.args.bare
        _set_one(replace(ctx, args=args), character)


def _set_one(ctx: CommandContext, character: Character) -> None:
    ctx.update.answers_privately |= not ctx.group_view.sees_sheet(character)
    change = rf"{SIGNED}|=\s?[{MINUS}]?{NUMBER}"
    editable = ctx.args.choose(
        Phrase("Что изменить?", "Change what?"),
        list_stat_options(ctx, character),
        make_stat_opener(ctx, character),
        until=change,
        freely=True,
    )
    prompt = Phrase("На сколько? +1, −1 или =3.", "By how much? +1, −1 or =3.")
    written = ctx.args.value(prompt, change, ("-2", "-1", "+1", "+2"))[0]
    ctx.args.done()
    value = read_signed(written.lstrip("= ")) + (0 if written.startswith("=") else editable.value)
    rulings.set_stat(ctx.state, character, editable, value)
