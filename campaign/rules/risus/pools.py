"""Pools, gear and checks (R2 to R4)."""

from dataclasses import dataclass

from campaign.rules.common.effects import list_modifiers
from campaign.rules.common.events import Event, Modifier, Verdict, Who, add_modifiers
from campaign.rules.common.harm import require_active, set_status
from campaign.rules.common.rows import Status, same_name
from campaign.rules.common.system import Gauge
from campaign.rules.refusal import Refusal
from campaign.rules.risus.rows import Cliche, RisusTable, Servant, Tool

MOST_BONUS_DICE = 20


@dataclass(frozen=True)
class Checked(Event):
    KIND = "risus.Checked"
    ANNOUNCED = False

    who: Who
    skill: str
    gear: str
    faces: tuple[int, ...]
    bonus: int
    modifiers: tuple[Modifier, ...]
    total: int
    difficulty: int | None

    def verdicts(self) -> tuple[Verdict, ...]:
        return (Verdict(self.total, None if self.difficulty is None else self.total >= self.difficulty),)


@dataclass(frozen=True)
class DiceLost(Event):
    KIND = "risus.DiceLost"

    who: Who
    count: int
    pool: Gauge


def _list_gear(table: RisusTable, character: Servant, skill: Cliche) -> list[Tool]:
    carried = [table.item(holding.item_id) for holding in character.inventory]
    return [item for item in carried if same_name(item.skill, skill.name)]


def find_best_gear(table: RisusTable, character: Servant, skill: Cliche) -> Tool | None:
    return max(
        (item for item in _list_gear(table, character, skill) if item.dice), key=lambda item: item.dice, default=None
    )


def list_missing_tools(table: RisusTable, character: Servant, skill: Cliche) -> list[str]:
    """The items of which the skill needs one, if it has none of them."""
    if any(item.required for item in _list_gear(table, character, skill)):
        return []
    return [item.name for item in table.catalogue() if item.required and same_name(item.skill, skill.name)]


def count_full(table: RisusTable, character: Servant, skill: Cliche) -> int:
    gear = find_best_gear(table, character, skill)
    return skill.level + (gear.dice if gear else 0)


def _count_left(table: RisusTable, character: Servant, skill: Cliche) -> int:
    """Parting with gear never defeats anyone."""
    return 0 if skill.spent else max(1, count_full(table, character, skill) - skill.lost)


def count_pool(table: RisusTable, character: Servant, skill: Cliche | None) -> int:
    if skill is None or list_missing_tools(table, character, skill):
        return 0
    return _count_left(table, character, skill)


def measure(table: RisusTable, character: Servant, skill: Cliche) -> Gauge:
    return Gauge(skill.name, count_pool(table, character, skill), count_full(table, character, skill))


def require_usable(table: RisusTable, character: Servant, name: str) -> Cliche:
    skill = character.find_skill(name)
    if skill is None:
        raise Refusal("no_such_skill", who=character.name, skill=name)
    if tools := list_missing_tools(table, character, skill):
        raise Refusal("tool_missing", skill=skill.name, tools=tools)
    if skill.spent:
        raise Refusal("pool_empty", skill=skill.name)
    return skill


def roll_pool(table: RisusTable, count: int) -> tuple[int, ...]:
    return tuple(table.dice.draw(6) for _ in range(count))


def set_pool(table: RisusTable, character: Servant, skill: Cliche, left: int) -> None:
    skill.lost, skill.spent = count_full(table, character, skill) - left, left == 0
    if skill.spent:
        set_status(table, character, Status.DEFEATED)
    elif character.status == Status.DEFEATED and not any(each.spent for each in character.skills):
        set_status(table, character, Status.ACTIVE)


def note_shown(table: RisusTable, character: Servant, pool: Gauge) -> None:
    """Remember the pool that players have just seen an NPC use. Their odds against it go by that."""
    if not character.pc and table.sight.has_in_sight(character):
        character.shown = pool


def lose_dice(table: RisusTable, character: Servant, name: str, count: int | None) -> None:
    """Lose so many dice, or with None all of them."""
    skill = character.find_skill(name)
    if skill is None or character.status != Status.ACTIVE:
        return
    had = _count_left(table, character, skill)
    left = 0 if count is None else max(0, had - count)
    pool = Gauge(skill.name, left, count_full(table, character, skill))
    note_shown(table, character, pool)
    table.emit(DiceLost(table.who(character), count or had, pool))
    set_pool(table, character, skill, left)


def count_check_dice(table: RisusTable, character: Servant, skill: Cliche, bonus: int) -> int:
    pool = count_pool(table, character, require_usable(table, character, skill.name))
    if not 1 - pool <= bonus <= MOST_BONUS_DICE:
        raise Refusal("out_of_range", value=bonus, low=1 - pool, high=MOST_BONUS_DICE)
    return pool + bonus


def check(table: RisusTable, character: Servant, skill: Cliche, bonus: int, difficulty: int | None) -> None:
    require_active(table, character)
    faces = roll_pool(table, count_check_dice(table, character, skill, bonus))
    modifiers = list_modifiers(table, character)
    total = sum(faces) + add_modifiers(modifiers)
    gear = find_best_gear(table, character, skill)
    table.emit(
        Checked(table.who(character), skill.name, gear.name if gear else "", faces, bonus, modifiers, total, difficulty)
    )
