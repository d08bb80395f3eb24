"""The exact chance that an attack lands a blow."""

from dataclasses import replace
from fractions import Fraction

import icepool

from campaign.rules.common.events import add_modifiers
from campaign.rules.d20 import tables
from campaign.rules.d20.attack_plans import Poise, find_difficulty, list_hardships
from campaign.rules.d20.attacks import can_jam, can_stick, pulls_again
from campaign.rules.d20.defences import name_defence_skill
from campaign.rules.d20.orders import Order, Verb
from campaign.rules.d20.rolls import list_defence_modifiers
from campaign.rules.d20.rows import EXPLOSIVE, MENTAL, D20Table, Fighter

_FACE = Fraction(1, 20)
_FACES = range(1, 21)


def reach(modifier: int, difficulty: int) -> Fraction:
    return Fraction(icepool.d20.probability(">=", difficulty - modifier))


def weigh_attack(
    table: D20Table, poise: Poise, target: Fighter, defence: Order | None, *, sticky: bool, sprinting: bool = False
) -> Fraction:
    """For an explosive, the chance that the target is in the blast. Pass only what the asker may know of the target.

    Nothing about the target changes until a blow lands, so the blows need only follow the weapon's own troubles.
    """
    if poise.weapon.kind == MENTAL:
        return Fraction(1)
    if poise.weapon.kind == EXPLOSIVE:
        return _weigh_blast(table, poise, target, defence)
    difficulty = find_difficulty(poise.manner, list_hardships(table, poise, target, sprinting=sprinting))
    guard = (
        add_modifiers(list_defence_modifiers(table, target, name_defence_skill(table, target, defence)))
        if defence
        else 0
    )
    lucks = [face + poise.attacker.luck for face in _FACES]
    wild = _FACE * sum(tables.locate_chaotic_hit(total) == tables.MISS for total in lucks) * poise.chaotic
    stoppages = [tables.find_stoppage(total, poise.weapon.mechanism) for total in lucks]
    parries = (
        {
            total: reach(guard, total)
            for total in {
                face + add_modifiers((*poise.modifiers, *aim))
                for face in _FACES
                for aim in ((), poise.list_aim(target, 0))
            }
        }
        if defence
        else {}
    )
    # The chance of a blow still to land, by whether a stoppage may yet happen, and whether the aim holds.
    later = dict.fromkeys(((True, True), (False, True), (False, False)), Fraction(0))
    for number in reversed(range(poise.count_blows())):
        now = {}
        for may_jam, aimed in later:
            bonus = add_modifiers(
                (*poise.modifiers, *(poise if aimed else replace(poise, aim=None)).list_aim(target, number))
            )
            chance = Fraction(0)
            for face in _FACES:
                checks = may_jam and face == tables.UNLUCKY
                onward, hit = later[may_jam and not checks, aimed], face + bonus >= difficulty or poise.sure
                parried = parries.get(face + bonus, Fraction(0))
                after_parry = 0 if defence and defence.verb == Verb.BLOCK else onward
                after_wild = 0 if sticky and can_stick(poise, target) else onward
                value = wild * after_wild + (1 - wild) * (1 - parried + parried * after_parry) if hit else onward
                if checks:
                    value = _FACE * sum(
                        later[False, False] if pulls_again(poise, each) else 0 if each else value for each in stoppages
                    )
                chance += _FACE * value
            now[may_jam, aimed] = chance
        later = now
    return later[can_jam(poise), True]


def _weigh_blast(table: D20Table, poise: Poise, target: Fighter, defence: Order | None) -> Fraction:
    bonus, difficulty = add_modifiers(poise.modifiers), find_difficulty(poise.manner)
    lands = reach(bonus, difficulty)
    if tables.UNLUCKY + bonus >= difficulty:
        lands -= (
            _FACE
            * _FACE
            * sum(bool(tables.find_mishap(face + poise.attacker.luck, table.settings.dud_up_to)) for face in _FACES)
        )
    if defence is None:
        return lands
    needed = table.settings.throw_back if defence.manner.riposte else table.settings.escape
    return lands * (1 - reach(add_modifiers(list_defence_modifiers(table, target, "")), needed))
