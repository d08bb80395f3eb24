"""Odds against known figures, and against every way that the dice can fall through the rules themselves."""

from copy import deepcopy

import pytest

from campaign.games import GAMES
from campaign.rules.common.rows import Effect, Skill
from campaign.rules.d20.attack_plans import take_poise
from campaign.rules.d20.attacks import Attack
from campaign.rules.d20.defences import Guard
from campaign.rules.d20.explosives import throw_explosive
from campaign.rules.d20.odds import weigh_attack
from campaign.rules.d20.orders import Aim, Manner, Order, Verb
from campaign.rules.d20.rows import Carried, Fighter, Gear, Place
from campaign.rules.risus.exchanges import exchange, muster
from campaign.rules.risus.odds import Force, size_up, weigh_exchange
from campaign.rules.risus.rows import Cliche, Lair, Servant, Stance, Team
from campaign.storage.memory import start_in_memory
from tests.rules.brute_force import brute_force


class Landed(Exception):
    pass


def test_the_known_risus_figures():
    for helping, percents in ((0, [45, 19, 6, 1]), (3, [65, 41, 23, 11])):
        assert [round(100 * weigh_exchange(Force(3, helping), Force(dice))[0]) for dice in (3, 4, 5, 6)] == percents


@pytest.mark.parametrize(("ally", "vengeance", "hex_"), [(0, False, 0), (2, False, 0), (1, True, 0), (1, False, -2)])
def test_an_exchange_agrees_with_brute_force(ally, vengeance, hex_):
    def line_up(dice):
        table = start_in_memory(GAMES["risus"].rules, dice)
        place = table.add(Lair(name="Pit"))
        levels = (1, 2, ally) if ally else (1, 2)
        me, foe, *others = [
            table.add(Servant(name="x", location_id=place.id, skills=[Cliche(name="s", level=n)])) for n in levels
        ]
        me.vengeance, me.effects = vengeance, [Effect(name="hex", modifier=hex_)]
        for member in (me, *others) if others else ():
            member.team, member.team_skill = Team((me.id, others[0].id), leader=me.id), "s"
        return table, muster(table, me, Stance("s")), muster(table, foe, Stance("s"))

    def wins(dice):
        table, mine, theirs = line_up(dice)
        exchange(table, mine, theirs)
        return theirs.leader.skills[0].lost > 0

    table, mine, theirs = line_up(None)
    assert weigh_exchange(size_up(table, mine), size_up(table, theirs))[0] == brute_force(wins)[True]


@pytest.mark.parametrize(
    ("weapon", "manner", "defence"),
    [
        ({"kind": "melee"}, Manner(part="head"), None),
        ({"kind": "melee"}, Manner(difficulty=20), Order(Verb.DODGE)),
        ({"kind": "melee"}, Manner(difficulty=19), Order(Verb.BLOCK)),
        ({"kind": "melee"}, Manner(chaotic=True, difficulty=17), None),
        ({"kind": "ranged", "mechanism": "revolver", "shots": 2, "burst": True, "sights": 1}, Manner(shots=2), None),
        ({"kind": "ranged", "mechanism": "automatic", "shots": 2}, Manner(shots=2, difficulty=18), None),
        ({"kind": "ranged", "mechanism": "manual", "size": "short"}, Manner(pointblank=True), Order(Verb.DODGE)),
        ({"kind": "thrown"}, Manner(far=True), Order(Verb.DODGE)),
        ({"kind": "explosive"}, Manner(), Order(Verb.DODGE)),
    ],
)
def test_an_attack_agrees_with_brute_force(weapon, manner, defence, monkeypatch):
    def land(table, _, target, *rest):
        raise Landed(target.name)

    # The search stops where a blow lands, since the damage die would multiply it by twenty.
    monkeypatch.setattr("campaign.rules.d20.attacks.land", land)
    monkeypatch.setattr("campaign.rules.d20.explosives._blast", land)

    def line_up(dice):
        table = start_in_memory(GAMES["d20"].rules, dice)
        place, item = table.add(Place(name="Pit")), table.add(Gear(name="Thing", **weapon))
        foe = table.add(
            Fighter(name="Foe", location_id=place.id, hp=9, max_hp=9, agility=1, mindless=True, undead=True)
        )
        foe.orders, foe.skills = deepcopy([defence] if defence else []), [Skill(name="Уклонение", level=2)]
        me = table.add(
            Fighter(
                name="Me",
                location_id=place.id,
                agility=1,
                luck=-3,
                aim=Aim(foe.id),
                inventory=[Carried(item_id=item.id)],
            )
        )
        return table, take_poise(table, me, item, manner), foe

    def lands(dice):
        table, poise, foe = line_up(dice)
        try:
            if poise.weapon.kind == "explosive":
                throw_explosive(table, poise, [foe], Guard(table))
            else:
                Attack(table, poise, foe, Guard(table)).make()
        except Landed as landed:
            return landed.args[0] == "Foe"
        return False

    assert weigh_attack(*line_up(None), defence, sticky=True) == brute_force(lands)[True]
