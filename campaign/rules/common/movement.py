"""Moving between locations, and meeting whoever is there (T8, T10)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import require_active
from campaign.rules.common.rows import Character, Location, Status
from campaign.rules.common.visibility import Scene, find_order_audience
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class MoveOrdered(Event):
    KIND = "MoveOrdered"

    who: Who
    location: str


@dataclass(frozen=True)
class MoveCancelled(Event):
    KIND = "MoveCancelled"

    who: Who


@dataclass(frozen=True)
class MoveSkipped(Event):
    """`reason` is down or closed."""

    KIND = "MoveSkipped"

    who: Who
    location: str
    reason: str


@dataclass(frozen=True)
class Moved(Event):
    """`location` is empty if the reader is not told where they went."""

    KIND = "Moved"

    who: tuple[Who, ...]
    location: str


@dataclass(frozen=True)
class Met(Event):
    KIND = "Met"

    who: tuple[Who, ...]
    location: str


def require_together(one: Character, other: Character) -> None:
    if not other.in_play:
        raise Refusal("out_of_play", who=other.name)
    if one.location_id != other.location_id:
        raise Refusal("not_together", one=one.name, other=other.name)


def list_party_places(table: Table) -> list[Location]:
    """Where the living PCs are: more than one place if the party is split."""
    ids = [pc.location_id for pc in table.pcs() if pc.in_play and pc.status != Status.DEAD]
    return [table.location(location_id) for location_id in dict.fromkeys(ids)]


def introduce(table: Table, location_id: int | None) -> list[Character]:
    """If a PC is here, the party has met everyone here for good. Returns those met just now."""
    if not table.sight.watches(location_id):
        return []
    strangers = [each for each in table.present(location_id) if not each.pc and not each.met]
    for stranger in strangers:
        stranger.met = True
    return strangers


def move(table: Table, movers: Sequence[Character], location: Location) -> None:
    for origin in {mover.location_id for mover in movers}:
        introduce(table, origin)
    seen_leaving = [mover for mover in movers if table.sight.has_in_sight(mover)]
    for mover in movers:
        mover.location_id, mover.heading_id = location.id, None
    strangers = [each for each in introduce(table, location.id) if each not in movers]
    seen = [mover for mover in movers if mover in seen_leaving or table.sight.has_in_sight(mover)]
    # Those who leave for a place that the party does not know are seen to go, but not where to.
    told_where = table.sight.knows_location(location)
    if seen:
        table.emit(Moved(tuple(map(table.who, seen)), location.name if told_where else ""), scene=Scene(location.id))
    if unseen := [mover for mover in movers if mover not in seen or not told_where]:
        table.emit(Moved(tuple(map(table.who, unseen)), location.name), scene=Scene(location.id, in_sight=False))
    if strangers:
        table.emit(Met(tuple(map(table.who, strangers)), location.name))
    for mover in movers:
        table.system.settle(table, mover)


def can_head_for(character: Character, location: Location) -> bool:
    return location.id != character.location_id and (location.open or not character.pc)


def check_way(table: Table, character: Character, location: Location) -> None:
    if location.id == character.location_id:
        raise Refusal("already_there", who=character.name, location=location.name)
    if not can_head_for(character, location):
        raise Refusal("location_closed", location=location.name)


def order_move(table: Table, character: Character, location: Location, *, secret: bool = False) -> None:
    """Order a move for the turn's end. Naming the place where one stands takes an ordered move back."""
    require_active(table, character)
    audience = find_order_audience(character, secret=secret)
    if location.id == character.location_id and character.heading_id is not None:
        character.heading_id = None
        table.emit(MoveCancelled(table.who(character)), audience)
        return
    check_way(table, character, location)
    if not table.system.order_move(table, character, location, secret=secret):
        character.heading_id = location.id
        table.emit(MoveOrdered(table.who(character), location.name), audience)


def make_ordered_moves(table: Table, cast: Sequence[Character]) -> None:
    """Those bound for one place arrive together, so that companions do not part on the way."""
    parties: dict[int, list[Character]] = {}
    for character in cast:
        if character.heading_id is None:
            continue
        location = table.location(character.heading_id)
        character.heading_id = None
        if not character.active:
            table.emit(
                MoveSkipped(table.who(character), location.name, "down"), find_order_audience(character, secret=False)
            )
        elif character.pc and not location.open:
            table.emit(MoveSkipped(table.who(character), location.name, "closed"))
        elif location.id != character.location_id:
            parties.setdefault(location.id, []).append(character)
    for location_id, movers in parties.items():
        move(table, movers, table.location(location_id))
