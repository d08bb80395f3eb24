"""Strikes, shots and thrown blades, die by die: attack, stoppage, chaotic location, defence, damage, injury."""

from dataclasses import replace

from campaign.rules.common.inventory import spend_items
from campaign.rules.d20 import tables
from campaign.rules.d20.attack_plans import Poise, find_difficulty, list_hardships, take_poise
from campaign.rules.d20.defences import Guard, defend
from campaign.rules.d20.events import Attacked, Blow
from campaign.rules.d20.ordering import is_reeling
from campaign.rules.d20.orders import Manner, Order, Verb
from campaign.rules.d20.rolls import Test, roll, roll_luck
from campaign.rules.d20.rows import MELEE, PRONE, RANGED, STUNNED, THROWN, D20Table, Fighter
from campaign.rules.d20.weapons import (
    count_jam,
    count_rounds,
    find_wielded,
    make_bare_hands,
    set_jam,
    set_rounds,
    take_up,
)
from campaign.rules.d20.wounds import afflict, can_be_disarmed, disarm, land


def can_stick(poise: Poise, target: Fighter) -> bool:
    return poise.weapon.kind == MELEE and not poise.weapon.natural and (target.undead or target.mass)


def can_jam(poise: Poise) -> bool:
    return poise.weapon.kind == RANGED and bool(poise.weapon.mechanism) and not poise.attacker.stoppage_checked


def pulls_again(poise: Poise, stoppage: str) -> bool:
    return stoppage == tables.MISFIRE and poise.weapon.mechanism == "revolver"


class Attack:
    """With no `guard` it is a counter: one strike that cannot be defended."""

    def __init__(
        self, table: D20Table, poise: Poise, target: Fighter, guard: Guard | None, *, sprinting: bool = False
    ) -> None:
        self.table = table
        self.poise = poise
        self.target = target
        self.guard = guard
        self.hardships = list_hardships(table, poise, target, sprinting=sprinting)
        self.defence: Order | None = None
        self.over = False

    def make(self) -> None:
        table, attacker, weapon, target = self.table, self.poise.attacker, self.poise.weapon, self.target
        first_event = len(table.events)
        blows: list[Blow] = []
        for number in range(self.poise.count_blows() if self.guard else 1):
            if target.active and not self.over:
                blows.append(self._deal_blow(number))
        attacker.aim = None
        if attacker.wound_up_id == weapon.id:
            attacker.wound_up_id = None
        event = Attacked(
            table.who(attacker),
            table.who(target),
            weapon.name,
            weapon.kind,
            tuple(blows),
            self.hardships,
            target.hp,
            target.max_hp,
            self.guard is None,
        )
        table.emit_before(first_event, event)
        if blows[-1].outcome == "blocked" and self.defence and self.defence.manner.riposte == "counter":
            _counter(table, target, attacker)

    def _deal_blow(self, number: int) -> Blow:
        table, poise = self.table, self.poise
        self._spend()
        test = roll(
            table,
            (*poise.modifiers, *poise.list_aim(self.target, number)),
            find_difficulty(poise.manner, self.hardships),
        )
        blow = Blow(test, "hit", poise.sure, part=poise.manner.part or tables.TORSO)
        if test.face == tables.UNLUCKY and can_jam(poise):
            poise.attacker.stoppage_checked = True
            luck = roll_luck(table, poise.attacker)
            blow = replace(blow, stoppage=luck)
            if stoppage := tables.find_stoppage(luck.total, poise.weapon.mechanism):
                self._stop(stoppage)
                return replace(blow, outcome=stoppage)
        if not (test.success or poise.sure):
            return replace(blow, outcome="miss")
        if poise.chaotic:
            blow = self._locate(blow)
        if blow.outcome == "hit":
            blow = self._meet_defence(blow, test)
        return land(table, poise, self.target, blow) if blow.outcome == "hit" else blow

    def _spend(self) -> None:
        attacker, weapon = self.poise.attacker, self.poise.weapon
        if weapon.kind == THROWN:
            spend_items(attacker, weapon.id)
        elif weapon.kind == RANGED and (rounds := count_rounds(attacker, weapon)) is not None:
            set_rounds(attacker, weapon, rounds - 1)

    def _stop(self, stoppage: str) -> None:
        attacker, weapon = self.poise.attacker, self.poise.weapon
        if pulls_again(self.poise, stoppage):
            self.poise = replace(self.poise, aim=None)
            return
        self.over = True
        if stoppage != tables.BURST_BARREL:
            set_jam(attacker, weapon, tables.ACTIONS_TO_CLEAR[stoppage])
            return
        # A spare of the same kind is carried unloaded: its rounds were never counted.
        set_rounds(attacker, weapon, 0)
        spend_items(attacker, weapon.id)
        if attacker.wields_id == weapon.id:
            take_up(attacker, None)

    def _locate(self, blow: Blow) -> Blow:
        luck = roll_luck(self.table, self.poise.attacker)
        part = tables.locate_chaotic_hit(luck.total)
        if part == tables.WEAPON and not can_be_disarmed(self.table, self.target):
            part = tables.ARM
        if part != tables.MISS:
            return replace(blow, chaos=luck, part=part)
        if can_stick(self.poise, self.target):
            set_jam(self.poise.attacker, self.poise.weapon, 1)
            self.over = True
        return replace(blow, chaos=luck, part=part, outcome="stuck" if self.over else "miss")

    def _meet_defence(self, blow: Blow, attack: Test) -> Blow:
        table, target, attacker = self.table, self.target, self.poise.attacker
        if self.guard and self.defence is None:
            self.defence = self.guard.spend(target, *self.poise.answered_by)
        if self.defence is None or is_reeling(table, target):
            return blow
        test = defend(table, target, self.defence, attack.total)
        blow = replace(blow, defence=test, defended_by=self.defence.verb)
        if not test.success:
            return blow
        if self.defence.verb == Verb.DODGE:
            return replace(blow, outcome="dodged")
        self.over = True
        riposte = self.defence.manner.riposte if attacker.active else ""
        results = disarm(table, attacker) if riposte == "disarm" else ()
        if effect := {"knockdown": PRONE, "stun": STUNNED}.get(riposte):
            results = afflict(table, attacker, effect)
        return replace(blow, outcome="blocked", results=results)


def _counter(table: D20Table, blocker: Fighter, attacker: Fighter) -> None:
    weapon = find_wielded(table, blocker)
    if weapon is None or weapon.kind != MELEE or count_jam(blocker, weapon):
        weapon = make_bare_hands(table)
    if attacker.active:
        Attack(table, take_poise(table, blocker, weapon, Manner()), attacker, None).make()
