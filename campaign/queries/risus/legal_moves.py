"""What a character could sensibly do now."""

from campaign.queries.view import View
from campaign.rules.common.rows import Status
from campaign.rules.risus.rows import Lair, RisusTable, Servant
from campaign.rules.risus.teams import find_leader, list_members


def list_moves(view: View, me: Servant) -> list[str]:
    """The commands worth offering to a character that is on its feet."""
    if me.team and me.team.hit:
        return ["take"] if me.team.hit.victim == me.id else ["shield", "take"]
    starting = [] if me.form or not me.pc else ["form"]
    teamwork = ["team", "disband", "dropout"] if me.team else ["team"]
    growing = ["absorb"] if me.fighting else ["train", "learn", "donate", "absorb", "evolve"]
    return [*starting, "fight", "check", *teamwork, *growing, "go", "loot", "give", "post"]


def _list_near(view: View, me: Servant) -> list[Servant]:
    near = view.list_present(view.table.location(me.location_id))
    return [each for each in near if each.in_play and isinstance(each, Servant)]


def list_opponents(view: View, me: Servant) -> list[Servant]:
    own_side = list_members(view.table, me)
    return [each for each in _list_near(view, me) if each.active and each not in own_side]


def list_leaders_to_join(view: View, me: Servant) -> list[Servant]:
    """The leaders of the other teams of its own side that are here."""
    teamed = [each for each in _list_near(view, me) if each.team and me.id not in each.team.members]
    leaders = {find_leader(view.table, each) for each in teamed if each.pc == me.pc}
    return sorted(leaders, key=lambda each: each.id)


def list_essence_sources(view: View, me: Servant) -> list[Servant | Lair]:
    table: RisusTable = view.table
    fallen = [each for each in _list_near(view, me) if not each.pc and each.status != Status.ACTIVE]
    sources: list[Servant | Lair] = [table.location(me.location_id), *fallen]
    return [each for each in sources if each.essence]
