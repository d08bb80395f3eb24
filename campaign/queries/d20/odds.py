"""The chance of an attack, by what the viewer knows."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from campaign.queries.view import View
from campaign.rules.d20 import order_checks
from campaign.rules.d20.attack_plans import take_poise
from campaign.rules.d20.defences import Guard
from campaign.rules.d20.odds import weigh_attack
from campaign.rules.d20.orders import ATTACKS, Aim, Order, Verb
from campaign.rules.d20.rows import D20Table, Fighter
from campaign.storage.memory import copy_to_memory


def weigh_order(view: View, me: Fighter, order: Order, earlier: Sequence[Order]) -> Fraction:
    """The chance to land a blow. Only for the GM does it count the target's defences, orders and nature."""
    table: D20Table = view.table
    order = order_checks.tie(table, me, order, earlier)
    poise = take_poise(table, me, order_checks.find_weapon(table, order), order.manner)
    for each in (each for each in earlier if each.pending):
        times = poise.aim.times if poise.aim and (poise.aim.target,) == each.targets else 0
        if each.verb == Verb.AIM and not order.manner.pace:
            poise = replace(poise, aim=Aim(each.targets[0], times + 1))
        elif each.verb in (*ATTACKS, Verb.MOVE, Verb.SPRINT, Verb.SWITCH):
            poise = replace(poise, aim=None)
    if not view.viewer.is_gm:
        return weigh_attack(table, poise, table.character(order.targets[0]), None, sticky=False)
    # Finding a defence adopts standing orders, and a question must change nothing.
    copy: D20Table = copy_to_memory(table, table.dice)
    target = copy.character(order.targets[0])
    defence = Guard(copy).find(target, *poise.answered_by)
    sprinting = any(each.sprints for each in target.orders[len(earlier) : len(earlier) + 1])
    return weigh_attack(table, poise, target, defence, sticky=True, sprinting=sprinting)
