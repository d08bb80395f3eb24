"""The chance of an attack, by what the viewer knows."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from campaign.queries.view import View
from campaign.rules.d20 import order_checks
from campaign.rules.d20.attack_plans import plan_attack
from campaign.rules.d20.defences import HeldDefences
from campaign.rules.d20.odds import weigh_attack
from campaign.rules.d20.orders import ATTACKS, Aim, Order, Verb
from campaign.rules.d20.rows import D20Character, D20State
from campaign.storage.memory import copy_to_memory


def weigh_order(view: View, me: D20Character, order: Order, earlier: Sequence[Order]) -> Fraction:
    """The chance to land a blow. Only for the GM does it count the target's defences, orders and nature."""
    state: D20State = view.state
    order = order_checks.tie_to_weapon(state, me, order, earlier)
    plan = plan_attack(state, me, order_checks.find_weapon(state, order), order.manner)
    for each in (each for each in earlier if each.pending):
        times = plan.aim.times if plan.aim and (plan.aim.target,) == each.targets else 0
        if each.verb == Verb.AIM and not order.manner.pace:
            plan = replace(plan, aim=Aim(each.targets[0], times + 1))
        elif each.verb in (*ATTACKS, Verb.MOVE, Verb.SPRINT, Verb.SWITCH):
            plan = replace(plan, aim=None)
    if not view.viewer.is_gm:
        return weigh_attack(state, plan, state.character(order.targets[0]), None, sticky=False)
    # Finding a defence adopts standing orders, and a question must change nothing.
    copy: D20State = copy_to_memory(state, state.dice)
    target = copy.character(order.targets[0])
    defence = HeldDefences(copy).find(target, *plan.answered_by)
    sprinting = any(each.sprints for each in target.orders[len(earlier) : len(earlier) + 1])
    return weigh_attack(state, plan, target, defence, sticky=True, sprinting=sprinting)
