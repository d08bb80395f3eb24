"""Where a character stands, at a glance."""

from dataclasses import dataclass
from datetime import datetime

from campaign.rules.common.effects import list_effect_names
from campaign.rules.common.events import Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.rows import Character, Status
from campaign.rules.common.system import Gauge


@dataclass(frozen=True)
class Standing:
    who: Who
    location: str
    status: Status
    hp: int | None
    max_hp: int | None
    psyche: int | None
    max_psyche: int | None
    effects: tuple[str, ...]
    gauges: tuple[Gauge, ...]


def take_standing(table: Table, character: Character) -> Standing:
    return Standing(
        table.who(character),
        table.location(character.location_id).name if character.location_id else "",
        character.status,
        character.hp,
        character.max_hp,
        character.psyche,
        character.max_psyche,
        list_effect_names(table, character),
        table.system.list_gauges(table, character),
    )


def take_party(table: Table) -> tuple[Standing, ...]:
    return tuple(take_standing(table, pc) for pc in table.pcs() if pc.in_play)


def is_ready(table: Table, character: Character) -> bool:
    return character.ready or table.system.has_ordered(table, character)


def list_playing(table: Table, now: datetime) -> list[Character]:
    """The PCs that a turn waits for: active, with a player who is not away."""
    return [pc for pc in table.pcs() if pc.active and pc.player_id is not None and not pc.is_away(now)]


def list_awaited(table: Table, now: datetime) -> list[Character]:
    return [pc for pc in list_playing(table, now) if not is_ready(table, pc)]


def list_to_remind(table: Table, now: datetime) -> list[Character]:
    spared = table.system.post_spares_reminder
    return [pc for pc in list_awaited(table, now) if not (spared and pc.posted_turn >= table.frame.turn)]
