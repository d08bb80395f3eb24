"""Rest (T6, T7)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.common.effects import end_effect, find_threshold
from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import set_status
from campaign.rules.common.quantities import roll_share
from campaign.rules.common.rows import Character, Location, Status
from campaign.rules.common.visibility import Scene, find_sheet_audience
from campaign.rules.dice import Amount
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class RestCalled(Event):
    KIND = "RestCalled"

    location: str = ""


@dataclass(frozen=True)
class RestCalledOff(Event):
    KIND = "RestCalledOff"


@dataclass(frozen=True)
class RestBegan(Event):
    KIND = "RestBegan"

    locations: tuple[str, ...] = ()


@dataclass(frozen=True)
class RestMissed(Event):
    KIND = "RestMissed"

    who: tuple[Who, ...]


@dataclass(frozen=True)
class Recovery:
    amount: Amount
    gained: int
    now: int
    maximum: int


@dataclass(frozen=True)
class Rested(Event):
    """`lifted` names the psyche threshold that was left behind, and `threshold` the one that applies now."""

    KIND = "Rested"

    who: Who
    hp: Recovery | None
    psyche: Recovery | None
    lifted: str = ""
    threshold: str = ""


def call_rest(table: Table, location: Location | None) -> None:
    (location or table.frame).rest_called = True
    scene = table.sight.find_scene_at(location.id) if location else Scene()
    table.emit(RestCalled(location.name if location else ""), scene=scene)


def call_off_rest(table: Table) -> None:
    called, locations = _take_calls(table)
    if not called:
        raise Refusal("no_rest_called")
    table.emit(RestCalledOff(), scene=_find_scene(table, locations))


def _find_scene(table: Table, locations: Sequence[Location]) -> Scene:
    scenes = [table.sight.find_scene_at(each.id) for each in locations]
    return max(scenes, key=lambda scene: scene.in_sight, default=Scene())


def rest_now(table: Table, location: Location | None) -> None:
    _rest(table, [location] if location else [], at_turn_end=False)


def is_rest_scheduled(table: Table) -> bool:
    every = table.settings.rest_every
    return every > 0 and table.frame.turn % every == 0


def rest_if_due(table: Table) -> None:
    called, locations = _take_calls(table)
    if is_rest_scheduled(table):
        _rest(table, [], at_turn_end=True)
    elif called:
        _rest(table, locations, at_turn_end=True)


def _take_calls(table: Table) -> tuple[bool, list[Location]]:
    """Clear the calls. Returns whether there was any, and where; no locations means everywhere."""
    locations = table.select(Location, rest_called=True)
    everywhere, table.frame.rest_called = table.frame.rest_called, False
    for location in locations:
        location.rest_called = False
    return everywhere or bool(locations), [] if everywhere else locations


def _can_rest(character: Character) -> bool:
    raised = character.pc and character.status in (Status.DEFEATED, Status.UNCONSCIOUS)
    return character.in_play and (character.status == Status.ACTIVE or raised)


def _rest(table: Table, locations: Sequence[Location], *, at_turn_end: bool) -> None:
    there = table.characters(location_id=tuple(each.id for each in locations)) if locations else table.characters()
    able = [character for character in there if _can_rest(character)]
    fighters = {
        each
        for each in able
        if at_turn_end and (each.fought_turn == table.frame.turn or table.system.is_fighting(table, each))
    }
    resting = [character for character in able if character not in fighters]
    named = [each for each in locations if table.sight.watches(each.id)] or locations
    table.emit(RestBegan(tuple(each.name for each in named)), scene=_find_scene(table, locations))
    table.system.rest(table, resting)
    for character in resting:
        _recover(table, character)
    if missed := tuple(table.who(each) for each in able if each in fighters and each.pc):
        table.emit(RestMissed(missed))


def _regain(table: Table, share: str, value: int | None, maximum: int | None) -> Recovery | None:
    if value is None or maximum is None:
        return None
    amount = roll_share(share or "0", maximum, table.dice)
    gained = max(0, min(maximum - value, amount.total))
    return Recovery(amount, gained, value + gained, maximum)


def _recover(table: Table, character: Character) -> None:
    was = find_threshold(table, character)
    if hp := _regain(table, table.settings.rest_hp, character.hp, character.max_hp):
        character.hp = hp.now
    if psyche := _regain(table, table.settings.rest_psyche, character.psyche, character.max_psyche):
        character.psyche = psyche.now
    now = find_threshold(table, character)
    if any(part and part.gained for part in (hp, psyche)):
        lifted = was.name if was and was is not now else ""
        event = Rested(table.who(character), hp, psyche, lifted, now.name if now and lifted else "")
        table.emit(event, find_sheet_audience(character), quiet=not character.pc)
    for effect in [each for each in character.effects if each.until_rest]:
        end_effect(table, character, effect.name, announce=character.pc)
    set_status(table, character, Status.ACTIVE)
