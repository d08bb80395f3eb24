"""What a blow does once it lands (D9, D12, D13, D15, D20, D24 to D26)."""

from dataclasses import replace

from campaign.rules.common.effects import make_builtin_effect, put_effect
from campaign.rules.common.events import Modifier, add_modifiers
from campaign.rules.common.harm import wound
from campaign.rules.d20.attack_plans import AttackPlan
from campaign.rules.d20.events import Blow, Damage
from campaign.rules.d20.rolls import STANDARD, gather, roll_luck
from campaign.rules.d20.rows import (
    ARM_INJURY,
    LEG_INJURY,
    MELEE,
    PRONE,
    STUNNED,
    THROWN,
    D20Character,
    D20Item,
    D20State,
)
from campaign.rules.d20.tables import ARM, HEAD, LEG, LIMBS, WEAPON
from campaign.rules.d20.weapons import find_wielded, take_up
from campaign.rules.dice import roll_amount

STRENGTH_IN_MELEE = 5
DISARMED = "disarmed"


def put_builtin_effect(state: D20State, character: D20Character, effect: str) -> tuple[str, ...]:
    put_effect(state, character, make_builtin_effect(state, effect), announce=False)
    return (effect,)


def can_be_disarmed(state: D20State, character: D20Character) -> bool:
    weapon = find_wielded(state, character)
    return weapon is not None and not weapon.natural


def disarm(state: D20State, character: D20Character) -> tuple[str, ...]:
    if not can_be_disarmed(state, character):
        return ()
    take_up(character, None)
    return (DISARMED,)


def hurt(state: D20State, target: D20Character, weapon: D20Item, damage: int, *, kill: bool = False) -> tuple[str, ...]:
    silver = weapon.silver and target.supernatural and damage > 0
    target.silver_wounds += silver
    destroyed = silver and target.silver_wounds >= target.silver_hits
    wound(
        state,
        target,
        damage,
        "attack",
        weapon.name,
        fire=weapon.fire,
        nonlethal=weapon.nonlethal,
        kill=kill or destroyed,
    )
    happened = {"killed": kill, "silver": destroyed, "burned": weapon.fire and damage > 0}
    return tuple(name for name, did in happened.items() if did)


def roll_damage(state: D20State, plan: AttackPlan, part: str) -> Damage:
    weapon = plan.weapon
    per_point = {MELEE: STRENGTH_IN_MELEE, THROWN: state.settings.thrown_strength}.get(weapon.kind, 0)
    face = state.dice.draw(20)
    own = roll_amount(weapon.damage or "0", state.dice)
    modifiers = gather(Modifier("strength", per_point * plan.attacker.strength), Modifier("weapon", own.total))
    doubled, limb, far = part == HEAD and weapon.vital in ("double", "both"), part in LIMBS, plan.manner.far
    total = max(0, face + add_modifiers(modifiers)) * 2**doubled // 2 ** (limb + far)
    factors = tuple(name for name, applies in (("head", doubled), ("limb", limb), ("far", far)) if applies)
    return Damage(face, modifiers, total, own if own.rolled else None, factors)


def land(state: D20State, plan: AttackPlan, target: D20Character, blow: Blow) -> Blow:
    part, weapon = blow.part, plan.weapon
    if part == WEAPON:
        return replace(blow, results=disarm(state, target))
    damage = roll_damage(state, plan, part)
    results = hurt(state, target, weapon, damage.total, kill=part == HEAD and weapon.vital == "kill")
    injury = roll_luck(state, target, STANDARD) if part in LIMBS and target.active else None
    if target.active and part == HEAD and weapon.vital in ("stun", "both"):
        results += put_builtin_effect(state, target, STUNNED)
    if injury and not injury.success and part == LEG:
        results += put_builtin_effect(state, target, LEG_INJURY) + put_builtin_effect(state, target, PRONE)
    elif injury and not injury.success:
        results += put_builtin_effect(state, target, ARM_INJURY) + (disarm(state, target) if part == ARM else ())
    return replace(blow, damage=damage, injury=injury, results=results)
