"""What a blow does once it lands (D9, D12, D13, D15, D20, D24 to D26)."""

from dataclasses import replace

from campaign.rules.common.effects import make_builtin_effect, put_effect
from campaign.rules.common.events import Modifier, add_modifiers
from campaign.rules.common.harm import wound
from campaign.rules.d20.attack_plans import Poise
from campaign.rules.d20.events import Blow, Damage
from campaign.rules.d20.rolls import STANDARD, gather, roll_luck
from campaign.rules.d20.rows import ARM_INJURY, LEG_INJURY, MELEE, PRONE, STUNNED, THROWN, D20Table, Fighter, Gear
from campaign.rules.d20.tables import ARM, HEAD, LEG, LIMBS, WEAPON
from campaign.rules.d20.weapons import find_wielded, take_up
from campaign.rules.dice import roll_amount

STRENGTH_IN_MELEE = 5
DISARMED = "disarmed"


def afflict(table: D20Table, character: Fighter, effect: str) -> tuple[str, ...]:
    put_effect(table, character, make_builtin_effect(table, effect), announce=False)
    return (effect,)


def can_be_disarmed(table: D20Table, character: Fighter) -> bool:
    weapon = find_wielded(table, character)
    return weapon is not None and not weapon.natural


def disarm(table: D20Table, character: Fighter) -> tuple[str, ...]:
    if not can_be_disarmed(table, character):
        return ()
    take_up(character, None)
    return (DISARMED,)


def hurt(table: D20Table, target: Fighter, weapon: Gear, damage: int, *, kill: bool = False) -> tuple[str, ...]:
    silver = weapon.silver and target.supernatural and damage > 0
    target.silver_wounds += silver
    destroyed = silver and target.silver_wounds >= target.silver_hits
    wound(
        table,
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


def roll_damage(table: D20Table, poise: Poise, part: str) -> Damage:
    weapon = poise.weapon
    per_point = {MELEE: STRENGTH_IN_MELEE, THROWN: table.settings.thrown_strength}.get(weapon.kind, 0)
    face = table.dice.draw(20)
    own = roll_amount(weapon.damage or "0", table.dice)
    modifiers = gather(Modifier("strength", per_point * poise.attacker.strength), Modifier("weapon", own.total))
    doubled, limb, far = part == HEAD and weapon.vital in ("double", "both"), part in LIMBS, poise.manner.far
    total = max(0, face + add_modifiers(modifiers)) * 2**doubled // 2 ** (limb + far)
    factors = tuple(name for name, applies in (("head", doubled), ("limb", limb), ("far", far)) if applies)
    return Damage(face, modifiers, total, own if own.rolled else None, factors)


def land(table: D20Table, poise: Poise, target: Fighter, blow: Blow) -> Blow:
    part, weapon = blow.part, poise.weapon
    if part == WEAPON:
        return replace(blow, results=disarm(table, target))
    damage = roll_damage(table, poise, part)
    results = hurt(table, target, weapon, damage.total, kill=part == HEAD and weapon.vital == "kill")
    injury = roll_luck(table, target, STANDARD) if part in LIMBS and target.active else None
    if target.active and part == HEAD and weapon.vital in ("stun", "both"):
        results += afflict(table, target, STUNNED)
    if injury and not injury.success and part == LEG:
        results += afflict(table, target, LEG_INJURY) + afflict(table, target, PRONE)
    elif injury and not injury.success:
        results += afflict(table, target, ARM_INJURY) + (disarm(table, target) if part == ARM else ())
    return replace(blow, damage=damage, injury=injury, results=results)
