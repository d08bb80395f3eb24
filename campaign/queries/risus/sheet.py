"""The Risus game's part of a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.queries.view import View
from campaign.rules.common.rows import Holding, same_name
from campaign.rules.common.system import Gauge
from campaign.rules.risus.growth import is_new
from campaign.rules.risus.pools import find_best_gear, list_missing_tools, measure
from campaign.rules.risus.rows import Cliche, Lair, RisusTable, Servant, Tool
from campaign.rules.risus.teams import find_leader, list_members


@dataclass(frozen=True)
class SkillLine:
    skill: Cliche
    pool: Gauge
    gear: Tool | None
    missing_tools: Sequence[str]
    racial: bool
    new: bool


@dataclass(frozen=True)
class RisusSheet:
    """`team` and `leader` are empty out of a team."""

    form: str
    skills: Sequence[SkillLine]
    essence: Mapping[str, int]
    team: Sequence[str]
    leader: str
    foes: Sequence[str]
    vengeance: bool


@dataclass(frozen=True)
class RisusSurroundings:
    """Players can tell that there is essence, but not its kinds and amounts."""

    has_essence: bool
    essence: Mapping[str, int]


def _read_skill(table: RisusTable, character: Servant, skill: Cliche) -> SkillLine:
    return SkillLine(
        skill,
        measure(table, character, skill),
        find_best_gear(table, character, skill),
        list_missing_tools(table, character, skill),
        racial=same_name(skill.name, character.racial),
        new=is_new(table, skill),
    )


def read_character(view: View, character: Servant) -> RisusSheet:
    table = view.table
    return RisusSheet(
        form=character.form,
        skills=[_read_skill(table, character, skill) for skill in character.skills],
        essence=character.essence,
        team=[each.name for each in list_members(table, character)] if character.team else (),
        leader=find_leader(table, character).name if character.team else "",
        foes=[each.name for each in table.characters(id=tuple(character.opponents)) if view.knows(each)],
        vengeance=bool(character.vengeance or character.avengers),
    )


def read_holding(view: View, character: Servant, holding: Holding) -> Tool:
    tool: Tool = view.table.item(holding.item_id)
    return tool


def read_location(view: View, location: Lair) -> RisusSurroundings:
    return RisusSurroundings(bool(location.essence), view.redact(location).essence)
