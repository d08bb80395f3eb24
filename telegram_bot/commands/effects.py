"""`/effect`: the GM puts an effect on, or takes it off."""

import re
from dataclasses import replace

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.limits import AMOUNT_LENGTH, LARGEST_NUMBER
from campaign.narration.vocabulary import read_effect, spell_effect
from campaign.parsing.args import Args
from campaign.parsing.numbers import MINUS, NUMBER, SIGNED, read_signed
from campaign.rules.common import effects
from campaign.rules.common.rows import Effect
from campaign.rules.dice import check_amount
from campaign.rules.refusal import Refusal
from telegram_bot.routing.choices import HP, OFF, PSYCHE
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.hordes import choose_several
from telegram_bot.routing.registry import GM, command

_AMOUNT = rf"[{MINUS}+]?\s?[0-9dкд][0-9dкдkhl%!+*/(){MINUS}]*"
_TURNS = rf"({NUMBER})\s?(?:turns?|ход(?:а|ов)?)"
_UNTIL_REST = r"(?:until\s+)?rest|(?:до\s+)?привала?"
_TERM = rf"{SIGNED}|(?:{HP}|{PSYCHE})\s?{_AMOUNT}|{_TURNS}|{_UNTIL_REST}|{'|'.join(OFF)}"
_TERMS = Phrase("Что делает эффект? Например: −2, hp −3, 3 хода.", "What does it do? For example: −2, hp −3, 3 turns.")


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
def effect(ctx: CommandContext) -> None:
    state, characters = ctx.state, choose_several(ctx, then=rf"(?!(?:{_TERM})(?![^\s,])).")
    builtin = effects.list_builtin_effects(state.system)
    present = [each.name for character in characters for each in character.effects]
    ctx.update.answers_privately |= any(ctx.group_view.strip(each).effects != each.effects for each in characters)
    words = [spell_effect(name, ctx.reader.language) for name in dict.fromkeys([*present, *builtin])]
    written = ctx.args.rest(Phrase("Какой эффект?", "Which effect?"), words)
    cut = re.search(rf",|\s(?=(?:{_TERM})(?![^\s,]))", written, re.IGNORECASE)
    name = read_effect(written[: cut.start()] if cut else written)
    terms = written[cut.end() :] if cut else ""
    if ctx.args.bare and not terms and (name not in builtin or name in present):
        offers = ("-1", "-2", "+2", ctx.reader.label("-2, до привала", "-2, rest"), "hp -3", "psy -3")
        terms = ctx.args.type_in(_TERMS, ("off", *offers) if name in present else offers)
    effects.check_not_threshold(state, name)
    args = Args(terms)
    if args.flag(*OFF):
        args.done()
        if not [each for each in characters if effects.end_effect(state, each, name)]:
            raise Refusal("no_such_effect", who=[each.name for each in characters])
        return
    made = _read_terms(
        args, effects.make_builtin_effect(state, name) if name in builtin else Effect(name=name), state.turn
    )
    for character in characters:
        if not character.find_effect(name):
            check_new_name(ctx.session, "effect", name, {"character_id": character.id})
        effects.put_effect(state, character, replace(made, secrecy=ctx.session.secrecy))
        state.system.settle(state, character)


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
