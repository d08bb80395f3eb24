"""The GM's last word on HP, psyche and any other number of a sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from campaign.limits import LARGEST_NUMBER
from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import set_status, shift_hp, wound
from campaign.rules.common.psyche import shift_psyche
from campaign.rules.common.rows import Character, Skill, Status
from campaign.rules.common.system import Dial
from campaign.rules.common.visibility import find_sheet_audience
from campaign.rules.dice import check_amount, roll_amount
from campaign.rules.refusal import Refusal

MAXIMA = range(1, LARGEST_NUMBER + 1)


@dataclass(frozen=True)
class DialTurned(Event):
    KIND = "DialTurned"

    who: Who
    kind: str
    subject: str
    before: int
    after: int


def rule_hp(table: Table, characters: Sequence[Character], sign: str, written: str, *, fire: bool = False) -> None:
    """`sign` is -, + or =. Each character rolls separately."""
    check_amount(written)
    for character in _keep_able(characters, lambda each: each.hp is not None, "has_no_hp", sign):
        amount = roll_amount(written, table.dice)
        if sign == "=":
            set_hp(table, character, amount.total)
        elif sign == "-":
            wound(table, character, amount.total, "gm", amount=amount, fire=fire)
        else:
            shift_hp(table, character, max(0, amount.total), "gm", amount=amount)


def set_hp(table: Table, character: Character, hp: int) -> None:
    """Setting HP above 0 raises even the dead."""
    if character.status == Status.DEAD and hp > 0:
        set_status(table, character, Status.ACTIVE)
    shift_hp(table, character, max(0, min(hp, character.max_hp or 0)) - (character.hp or 0), "set")


def rule_psyche(table: Table, characters: Sequence[Character], sign: str, written: str) -> None:
    check_amount(written)
    for character in _keep_able(characters, lambda each: each.psyche is not None, "has_no_psyche", sign):
        amount = roll_amount(written, table.dice)
        if sign == "=":
            set_psyche(table, character, amount.total)
        else:
            shift_psyche(table, character, max(0, amount.total) * (-1 if sign == "-" else 1), "gm", amount=amount)


def set_psyche(table: Table, character: Character, psyche: int) -> None:
    shift_psyche(table, character, max(0, min(psyche, character.max_psyche or 0)) - (character.psyche or 0), "set")


def _keep_able(
    characters: Sequence[Character], has: Callable[[Character], bool], lack: str, sign: str
) -> list[Character]:
    having = [each for each in characters if has(each)]
    if not having:
        raise Refusal(lack, who=[each.name for each in characters])
    able = [each for each in having if each.status != Status.DEAD or (sign == "=" and len(characters) == 1)]
    if not able:
        raise Refusal("is_dead", who=[each.name for each in having])
    return able


def list_dials(table: Table, character: Character) -> list[Dial]:
    dials = [open_skill_dial(table, character, skill.name) for skill in character.skills]
    for name in ("hp", "psyche"):
        maximum = getattr(character, f"max_{name}") or 0
        dials.append(Dial(f"max_{name}", "", maximum, MAXIMA, partial(_set_maximum, character, name)))
    return [*table.system.list_dials(table, character), *dials]


def open_skill_dial(table: Table, character: Character, name: str) -> Dial:
    """A skill that the character lacks is at 0, and one set to 0 leaves a sheet that has no such level."""
    skill, levels = character.find_skill(name), table.system.skill_levels

    def turn(level: int) -> None:
        if skill and level not in levels:
            character.skills.remove(skill)
        elif skill:
            skill.level = level
        elif level in levels:
            character.skills.append(table.make(Skill, name=name, level=level))

    return Dial("skill", name, skill.level if skill else 0, range(min(0, levels.start), levels.stop), turn)


def check_level(table: Table, level: int) -> None:
    levels = table.system.skill_levels
    if level not in levels:
        raise Refusal("out_of_range", value=level, low=levels[0], high=levels[-1])


def check_dial(dial: Dial, value: int) -> None:
    if value not in dial.allowed:
        raise Refusal("out_of_range", value=value, low=dial.allowed.start, high=dial.allowed.stop - 1)


def turn_dial(table: Table, character: Character, dial: Dial, value: int) -> None:
    check_dial(dial, value)
    event = DialTurned(table.who(character), dial.kind, dial.subject, dial.value, value)
    table.emit(event, find_sheet_audience(character))
    dial.turn(value)
    table.system.settle(table, character)


def _set_maximum(character: Character, name: str, maximum: int) -> None:
    value = getattr(character, name)
    setattr(character, f"max_{name}", maximum)
    setattr(character, name, maximum if value is None else min(value, maximum))
