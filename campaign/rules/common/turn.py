"""The end of a turn (T2, T4, T5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from campaign.rules.common.effects import end_effect
from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import set_status, shift_hp
from campaign.rules.common.movement import make_ordered_moves
from campaign.rules.common.overview import Standing, list_playing, take_party
from campaign.rules.common.psyche import drain, see_horrors, shift_psyche
from campaign.rules.common.requests import lapse_requests
from campaign.rules.common.rest import rest_if_due
from campaign.rules.common.rows import Character, Effect, Status
from campaign.rules.common.visibility import GM_ONLY
from campaign.rules.dice import roll_amount

SILENT_TURNS_TO_BENCH = 2


@dataclass(frozen=True)
class TurnEnded(Event):
    """`cause` is gm, deadline or ready."""

    KIND = "TurnEnded"

    number: int
    cause: str


@dataclass(frozen=True)
class TurnOpened(Event):
    KIND = "TurnOpened"
    LOCAL = False

    number: int
    party: tuple[Standing, ...]


@dataclass(frozen=True)
class TurnHeld(Event):
    KIND = "TurnHeld"

    number: int
    claims: bool


@dataclass(frozen=True)
class IdlePaused(Event):
    KIND = "IdlePaused"

    turns: int


@dataclass(frozen=True)
class BenchSuggested(Event):
    KIND = "BenchSuggested"
    LOCAL = False

    who: tuple[Who, ...]


def hold_for_review(table: Table) -> bool:
    """In place of ending by itself, lock the turn and ask the GM, if the `review` setting says so."""
    review = table.settings.review
    claims = review != "never" and table.system.has_claims(table)
    if claims or review == "always":
        table.frame.held = True
        table.emit(TurnHeld(table.frame.turn, claims))
    return table.frame.held


def end_turn(table: Table, cause: str, now: datetime, *, idle: bool = False) -> None:
    frame = table.frame
    table.emit(TurnEnded(frame.turn, cause))
    starters = table.cast()
    lapse_requests(table)
    table.system.resolve_combat(table)
    make_ordered_moves(table, table.cast())
    cast = sorted({*starters, *table.cast()}, key=lambda character: character.id)
    see_horrors(table, cast)
    drain(table, cast)
    _run_effects(table, cast)
    rest_if_due(table)
    for character in cast:
        character.ready = False
        table.system.close_turn(table, character)
    silent = [pc for pc in list_playing(table, now) if frame.turn - pc.seen_turn == SILENT_TURNS_TO_BENCH]
    frame.turn += 1
    frame.held = False
    table.emit(TurnOpened(frame.turn, take_party(table)))
    _count_idle_turn(table, idle=idle)
    # When the whole table is silent, benching is no answer.
    if silent and any(pc.seen_turn >= frame.turn - SILENT_TURNS_TO_BENCH for pc in table.pcs()):
        table.emit(BenchSuggested(tuple(map(table.who, silent))), GM_ONLY)


def _count_idle_turn(table: Table, *, idle: bool) -> None:
    frame = table.frame
    frame.idle_streak = frame.idle_streak + 1 if idle else 0
    if 0 < table.settings.idle_turns <= frame.idle_streak:
        frame.paused = True
        table.emit(IdlePaused(frame.idle_streak))


def _run_effects(table: Table, cast: Sequence[Character]) -> None:
    for character in cast:
        for effect in list(character.effects):
            _deal_effect(table, character, effect)
            if effect.last_turn is not None and effect.last_turn <= table.frame.turn:
                _expire(table, character, effect)
        _bleed(table, character)


def _expire(table: Table, character: Character, effect: Effect) -> None:
    # An effect dealt just before may have renewed this one, as a new shock does.
    if effect in character.effects:
        end_effect(table, character, effect.name, announce=character.status != Status.DEAD, expired=True)


def _deal_effect(table: Table, character: Character, effect: Effect) -> None:
    if effect.hp and character.hp is not None and character.in_play and character.status != Status.DEAD:
        amount = roll_amount(effect.hp, table.dice)
        shift_hp(table, character, amount.total, "effect", effect.name, amount)
    if effect.psyche and character.psyche is not None and character.in_play and character.status != Status.DEAD:
        amount = roll_amount(effect.psyche, table.dice)
        shift_psyche(table, character, amount.total, "effect", effect.name, amount)


def _bleed(table: Table, character: Character) -> None:
    """The turn in which one fell does not count, so that `bleed_out = 1` leaves a whole turn for help."""
    if character.status != Status.DYING or not table.settings.bleed_out:
        return
    if character.dying_since is None:
        character.dying_since = table.frame.turn
    if not character.in_play:
        character.dying_since += 1
    elif table.frame.turn - character.dying_since >= table.settings.bleed_out:
        set_status(table, character, Status.DEAD)
