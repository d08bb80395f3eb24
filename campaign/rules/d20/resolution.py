"""Everyone acts at once: phases, initiative and simultaneous ties (D3, D4, D11, P4)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from campaign.rules.common.effects import SHOCKED
from campaign.rules.common.psyche import lose_psyche
from campaign.rules.common.visibility import GROUP
from campaign.rules.d20.attack_plans import Poise, take_poise
from campaign.rules.d20.attacks import Attack
from campaign.rules.d20.defences import Guard
from campaign.rules.d20.events import MindAttacked, OrderSkipped
from campaign.rules.d20.explosives import throw_explosive
from campaign.rules.d20.non_attacks import do_deed, is_near, stir
from campaign.rules.d20.order_checks import find_hindrance, find_weapon
from campaign.rules.d20.order_visibility import word_for
from campaign.rules.d20.ordering import is_reeling
from campaign.rules.d20.orders import ACTIONS_A_TURN, ATTACKS, DEFENCES, Order, Stage, Verb, Worded
from campaign.rules.d20.rows import EXPLOSIVE, MELEE, MENTAL, PRONE, THROWN_KINDS, WIELDED_KINDS, D20Table, Fighter


def resolve(table: D20Table, actors: Sequence[Fighter]) -> None:
    """Resolve the pending orders of these characters, who are in roster order."""
    guard = Guard(table)
    for actor in actors:
        guard.raise_for(actor)
    for slot in range(ACTIONS_A_TURN):
        _Phase(table, guard, slot).play(actors)


class _Phase:
    def __init__(self, table: D20Table, guard: Guard, slot: int) -> None:
        self.table = table
        self.guard = guard
        self.slot = slot
        self.pcs = table.pcs()
        self.sprinters: set[int] = set()

    def play(self, everyone: Sequence[Fighter]) -> None:
        actors = [each for each in everyone if len(each.orders) > self.slot and each.orders[self.slot].pending]
        for actor in actors:
            if self._order(actor).verb not in ATTACKS:
                self._act(actor)
        attackers = sorted(
            (each for each in actors if self._order(each).verb in ATTACKS), key=self._find_initiative, reverse=True
        )
        self.sprinters.update(
            each.id for each in attackers if self._order(each).sprints and not self._hinder_attack(each)
        )
        for _, equals in groupby(attackers, self._find_initiative):
            # Each is judged, and takes its stance, before any of them strikes.
            stances = [(each, self._hinder_attack(each), self._take_poise(each)) for each in equals]
            for attacker, reason, poise in stances:
                self._close(attacker, reason or self._attack(poise))

    def _order(self, actor: Fighter) -> Order:
        return actor.orders[self.slot]

    def _find_initiative(self, actor: Fighter) -> int:
        return actor.agility + find_weapon(self.table, self._order(actor)).initiative

    def _take_poise(self, actor: Fighter) -> Poise:
        order = self._order(actor)
        return take_poise(self.table, actor, find_weapon(self.table, order), order.manner)

    def _act(self, actor: Fighter) -> None:
        order = self._order(actor)
        if order.verb in DEFENCES and self.guard.holds(actor, self.slot):
            actor.orders[self.slot] = replace(order, stage=Stage.HELD)
            return
        reason = self._hinder(actor) or do_deed(self.table, actor, order)
        if order.sprints and not reason:
            self.sprinters.add(actor.id)
        self._close(actor, reason)

    def _hinder(self, actor: Fighter) -> str:
        if not actor.active:
            return "down"
        if is_reeling(self.table, actor):
            return "stunned"
        if self.slot and actor.has(SHOCKED):
            return "shocked"
        return "" if self.guard.holds(actor, self.slot) else "stunned"

    def _hinder_attack(self, actor: Fighter) -> str:
        order = self._order(actor)
        weapon = find_weapon(self.table, order)
        at_hand = weapon.natural or weapon.kind == MENTAL or order.verb == Verb.THROW or actor.wields_id == weapon.id
        fits = weapon.kind in (THROWN_KINDS if order.verb == Verb.THROW else WIELDED_KINDS)
        lost = order.item is not None and not (actor.count(weapon.id) and at_hand and fits)
        prone = order.manner.pace and actor.has(PRONE)
        return self._hinder(actor) or ("weapon_lost" if lost else "prone" if prone else find_hindrance(actor, weapon))

    def _attack(self, poise: Poise) -> str:
        table, attacker, weapon = self.table, poise.attacker, poise.weapon
        order = self._order(attacker)
        near = self._draw_target(attacker) if order.anyone else [table.character(each) for each in order.targets]
        near = [each for each in near if is_near(attacker, each)]
        targets = [each for each in near if each.active]
        if not targets:
            return "target_down" if near else "nobody" if order.anyone else "target_gone"
        target = targets[0]
        if order.manner.pace:
            stir(table, attacker)
        if (
            order.manner.pace
            and weapon.kind == MELEE
            and target.id in self.sprinters
            and target.agility > attacker.agility
        ):
            return "outrun"
        for each in (attacker, *targets):
            self.guard.raise_for(each)
            each.fought_turn = table.frame.turn
        if weapon.kind == EXPLOSIVE:
            throw_explosive(table, poise, targets, self.guard)
        elif weapon.kind == MENTAL:
            table.emit(MindAttacked(table.who(attacker), table.who(target), weapon.name))
            if target.psyche is not None:
                lose_psyche(table, target, weapon.damage or "0", "attack", weapon.name)
        else:
            Attack(table, poise, target, self.guard, sprinting=target.id in self.sprinters).make()
        return ""

    def _draw_target(self, attacker: Fighter) -> list[Fighter]:
        pcs = [pc for pc in self.pcs if pc.active and pc.location_id == attacker.location_id]
        return [pcs[self.table.dice.draw(len(pcs)) - 1]] if len(pcs) > 1 else pcs

    def _close(self, actor: Fighter, reason: str) -> None:
        order = self._order(actor)
        actor.orders[self.slot] = replace(order, stage=Stage.SKIPPED if reason else Stage.DONE)
        # Standing orders of downed NPCs, and those with nobody to attack, are not reported as skipped.
        if reason and actor.in_play and not (order.standing and reason in ("down", "nobody")):
            worded = word_for(self.table, GROUP, order) if actor.pc else Worded(order.verb)
            self.table.emit(OrderSkipped(self.table.who(actor), worded, reason))
