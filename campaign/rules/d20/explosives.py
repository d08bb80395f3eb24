"""Blasts and fragments (D21 to D23)."""

from collections.abc import Sequence

from campaign.rules.common.events import Modifier
from campaign.rules.common.inventory import spend_items
from campaign.rules.d20 import tables
from campaign.rules.d20.attack_plans import Poise, find_difficulty
from campaign.rules.d20.defences import Guard
from campaign.rules.d20.events import Caught, Damage, Exploded, ThrowBack
from campaign.rules.d20.orders import Verb
from campaign.rules.d20.rolls import Test, list_defence_modifiers, roll, roll_luck
from campaign.rules.d20.rows import COVER, PRONE, D20Table, Fighter, Gear
from campaign.rules.d20.wounds import hurt
from campaign.rules.dice import roll_amount

BLAST = "300"
FRAGMENT = 20
FEWER_WHEN_PRONE = 4


def throw_explosive(table: D20Table, poise: Poise, targets: Sequence[Fighter], guard: Guard) -> None:
    thrower, item, first_event = poise.attacker, poise.weapon, len(table.events)
    spend_items(thrower, item.id)
    test = roll(table, poise.modifiers, find_difficulty(poise.manner))
    luck = roll_luck(table, thrower) if test.face == tables.UNLUCKY else None
    mishap = tables.find_mishap(luck.total, table.settings.dud_up_to) if luck else ""
    tries: list[ThrowBack] = []
    if mishap == tables.IN_HAND:
        caught = [_blast(table, item, thrower, None)] if thrower.active else []
    elif mishap == tables.DUD:
        caught = []
    elif mishap == tables.IN_FLIGHT or not test.success:
        near = [*targets, thrower] if mishap else targets
        caught = [_spray(table, item, each, None) for each in near if item.fragments and each.active]
    else:
        tries = _try_throwing_back(table, targets, guard)
        returned = bool(tries) and tries[-1].test.success
        failed = {each.who.id for each in tries}
        inside = [thrower] if returned else targets
        caught = [
            _meet_blast(table, item, each, None if each.id in failed else guard) for each in inside if each.active
        ]
    aimed_at = tuple(map(table.who, targets))
    event = Exploded(table.who(thrower), item.name, aimed_at, test, luck, mishap, tuple(tries), tuple(caught))
    table.emit_before(first_event, event)


def _roll_agility(table: D20Table, character: Fighter, difficulty: int) -> Test:
    return roll(table, list_defence_modifiers(table, character, ""), difficulty)


def _try_throwing_back(table: D20Table, targets: Sequence[Fighter], guard: Guard) -> list[ThrowBack]:
    tries: list[ThrowBack] = []
    for target in targets:
        dodge = guard.find(target, Verb.DODGE)
        if dodge and dodge.manner.riposte and not any(each.test.success for each in tries):
            guard.spend(target, Verb.DODGE)
            tries.append(ThrowBack(table.who(target), _roll_agility(table, target, table.settings.throw_back)))
    return tries


def _meet_blast(table: D20Table, item: Gear, target: Fighter, guard: Guard | None) -> Caught:
    escape = _roll_agility(table, target, table.settings.escape) if guard and guard.spend(target, Verb.DODGE) else None
    return _spray(table, item, target, escape) if escape and escape.success else _blast(table, item, target, escape)


def _blast(table: D20Table, item: Gear, target: Fighter, escape: Test | None) -> Caught:
    face = table.dice.draw(20)
    own = roll_amount(item.damage or BLAST, table.dice)
    damage = Damage(face, (Modifier("blast", own.total),), max(0, face + own.total), own if own.rolled else None)
    hurt(table, target, item, damage.total)
    return Caught(table.who(target), escape, damage, None, (), False, damage.total, target.hp, target.max_hp)


def _spray(table: D20Table, item: Gear, target: Fighter, escape: Test | None) -> Caught:
    sheltered = item.fragments and target.has(COVER)
    die = table.dice.draw(6) if item.fragments and not sheltered else None
    faces: list[int] = []
    for _ in range((die or 0) - (FEWER_WHEN_PRONE if target.has(PRONE) else 0)):
        if target.active:
            faces.append(table.dice.draw(20))
            hurt(table, target, item, faces[-1] + FRAGMENT)
    total = sum(faces) + FRAGMENT * len(faces)
    return Caught(table.who(target), escape, None, die, tuple(faces), sheltered, total, target.hp, target.max_hp)
