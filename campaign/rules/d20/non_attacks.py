"""The actions that are not attacks. Each returns the reason for which it had to be skipped, or nothing."""

from collections.abc import Callable

from campaign.rules.common.effects import end_effect
from campaign.rules.common.harm import heal, treat_burns
from campaign.rules.common.inventory import spend_items
from campaign.rules.common.psyche import shift_psyche
from campaign.rules.common.rows import Status
from campaign.rules.d20.events import Acted
from campaign.rules.d20.order_checks import find_windup
from campaign.rules.d20.orders import Aim, Order, Verb
from campaign.rules.d20.rows import COVER, PRONE, RANGED, D20Table, Fighter
from campaign.rules.d20.weapons import count_jam, count_rounds, find_carried, find_wielded, set_jam, set_rounds, take_up
from campaign.rules.d20.wounds import afflict
from campaign.rules.dice import roll_amount


def is_near(character: Fighter, target: Fighter) -> bool:
    return target.in_play and target.location_id == character.location_id


def stir(table: D20Table, character: Fighter) -> None:
    """Moving ends cover, and loses the aim."""
    character.aim = None
    end_effect(table, character, COVER, announce=False)


def _aim(table: D20Table, character: Fighter, order: Order) -> str:
    weapon, target = find_wielded(table, character), table.character(order.targets[0])
    if weapon is None or weapon.kind != RANGED:
        return "weapon_lost"
    if not is_near(character, target) or not target.active:
        return "target_down" if is_near(character, target) else "target_gone"
    character.aim = Aim(
        target.id, character.aim.times + 1 if character.aim and character.aim.target == target.id else 1
    )
    table.emit(Acted(table.who(character), order.verb, target=table.who(target), count=character.aim.times))
    return ""


def _reload(table: D20Table, character: Fighter, order: Order) -> str:
    weapon = find_wielded(table, character)
    if weapon is None or not weapon.magazine:
        return "weapon_lost"
    loaded = count_rounds(character, weapon) or 0
    rounds = min(weapon.magazine - loaded, character.count(weapon.ammo_id) if weapon.ammo_id else weapon.magazine)
    if not rounds:
        return "full" if loaded == weapon.magazine else "no_ammo"
    if weapon.ammo_id:
        spend_items(character, weapon.ammo_id, rounds)
    set_rounds(character, weapon, loaded + rounds)
    table.emit(Acted(table.who(character), order.verb, weapon.name, count=loaded + rounds))
    return ""


def _unjam(table: D20Table, character: Fighter, order: Order) -> str:
    weapon = find_wielded(table, character)
    if weapon is None or not count_jam(character, weapon):
        return "not_jammed" if weapon else "weapon_lost"
    set_jam(character, weapon, count_jam(character, weapon) - 1)
    table.emit(Acted(table.who(character), order.verb, weapon.name, count=count_jam(character, weapon)))
    return ""


def _switch(table: D20Table, character: Fighter, order: Order) -> str:
    weapon = find_carried(table, character, order.item)
    if weapon is None:
        return "item_lost"
    take_up(character, weapon)
    table.emit(Acted(table.who(character), order.verb, weapon.name))
    return ""


def _wind_up(table: D20Table, character: Fighter, order: Order) -> str:
    weapon = find_windup(table, character, find_wielded(table, character))
    if weapon is None:
        return "weapon_lost"
    character.wound_up_id = weapon.id
    table.emit(Acted(table.who(character), order.verb, weapon.name))
    return ""


def _use(table: D20Table, character: Fighter, order: Order) -> str:
    item, patient = (
        find_carried(table, character, order.item),
        table.character(order.targets[0]) if order.targets else character,
    )
    if item is None:
        return "item_lost"
    if not is_near(character, patient) or patient.status == Status.DEAD:
        return "target_dead" if is_near(character, patient) else "target_gone"
    spend_items(character, item.id)
    table.emit(Acted(table.who(character), order.verb, item.name, None if patient is character else table.who(patient)))
    if item.treats_burns:
        treat_burns(table, patient)
    if item.heal and patient.hp is not None:
        amount = roll_amount(item.heal, table.dice)
        heal(table, patient, amount.total, "aid", item.name, amount)
    if item.calm and patient.psyche is not None:
        amount = roll_amount(item.calm, table.dice)
        shift_psyche(table, patient, amount.total, "aid", item.name, amount)
    return ""


def _carry_oneself(table: D20Table, character: Fighter, order: Order) -> str:
    if order.verb == Verb.SPRINT and character.has(PRONE):
        return "prone"
    if order.verb in (Verb.MOVE, Verb.SPRINT):
        stir(table, character)
        character.heading_id = order.location or character.heading_id
        if order.verb == Verb.MOVE and order.location and not order.text:
            # The arrival has a line of its own.
            return ""
    elif order.verb == Verb.STAND:
        end_effect(table, character, PRONE, announce=False)
    elif order.verb in (Verb.PRONE, Verb.COVER):
        afflict(table, character, PRONE if order.verb == Verb.PRONE else COVER)
    table.emit(Acted(table.who(character), order.verb, order.text))
    return ""


_DEEDS: dict[Verb, Callable[[D20Table, Fighter, Order], str]] = {
    Verb.AIM: _aim,
    Verb.RELOAD: _reload,
    Verb.UNJAM: _unjam,
    Verb.SWITCH: _switch,
    Verb.WINDUP: _wind_up,
    Verb.USE: _use,
}


def do_deed(table: D20Table, character: Fighter, order: Order) -> str:
    return _DEEDS.get(order.verb, _carry_oneself)(table, character, order)
