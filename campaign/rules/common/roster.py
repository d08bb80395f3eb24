"""Who is in the game: joining, leaving, absence, the bench (T10) and readiness (T3)."""

from dataclasses import dataclass
from datetime import datetime

from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import require_active
from campaign.rules.common.movement import introduce, list_party_places
from campaign.rules.common.rows import Character
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class Joined(Event):
    KIND = "Joined"

    who: Who
    player: str


@dataclass(frozen=True)
class Left(Event):
    KIND = "Left"

    who: Who


@dataclass(frozen=True)
class Benched(Event):
    KIND = "Benched"

    who: Who
    benched: bool


@dataclass(frozen=True)
class ReadinessSet(Event):
    KIND = "ReadinessSet"

    who: Who
    ready: bool


@dataclass(frozen=True)
class AbsenceSet(Event):
    KIND = "AbsenceSet"

    who: tuple[Who, ...]
    away: bool
    days: int | None = None


def create_pc(table: Table, name: str) -> Character:
    """A new PC starts with the party, or in the first location."""
    places = list_party_places(table) or table.locations()
    if not places:
        raise Refusal("no_locations")
    return table.add(table.make(Character, name=name, pc=True, location_id=places[0].id, **table.system.pc_defaults))


def seat(table: Table, character: Character, player_id: int, player: str) -> None:
    character.player_id = player_id
    character.benched = character.away = False
    character.away_until = None
    character.seen_turn = table.frame.turn
    introduce(table, character.location_id)
    table.emit(Joined(table.who(character), player))
    table.system.settle(table, character)


def leave(table: Table, character: Character) -> None:
    """The character waits on the bench for another player."""
    character.player_id, character.benched = None, True
    table.emit(Left(table.who(character)))
    table.system.settle(table, character)


def bench(table: Table, character: Character, *, benched: bool) -> None:
    if character.benched == benched:
        raise Refusal("already_benched" if benched else "not_benched", who=character.name)
    character.benched = benched
    introduce(table, character.location_id)
    table.emit(Benched(table.who(character), benched))
    table.system.settle(table, character)


def set_ready(table: Table, character: Character, *, ready: bool) -> None:
    require_active(table, character)
    character.ready = ready
    table.emit(ReadinessSet(table.who(character), ready))


def set_away(
    table: Table, characters: list[Character], *, away: bool, until: datetime | None, days: int | None
) -> None:
    for character in characters:
        character.away, character.away_until = away, until
    table.emit(AbsenceSet(tuple(map(table.who, characters)), away, days))
