"""The d20 crawl, as the shared frame sees it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.rules.common.rows import Character, Holding, Item, Location, Settings, Status
from campaign.rules.common.system import Dial, Gauge, Lasting, RuleSystem
from campaign.rules.d20 import order_checks, ordering
from campaign.rules.d20.creation import BuildAsked
from campaign.rules.d20.orders import Order, Stage, Verb
from campaign.rules.d20.resolution import resolve
from campaign.rules.d20.rows import (
    ARM_INJURY,
    COVER,
    LEG_INJURY,
    PRONE,
    STATS,
    STUNNED,
    TRAITS,
    Carried,
    D20Table,
    Fighter,
    Gear,
    HouseRules,
    Place,
)
from campaign.rules.d20.weapons import count_rounds, find_wielded, list_carried, set_rounds, settle_arms
from campaign.rules.refusal import Refusal


class D20(RuleSystem):
    name = "d20"
    kinds = {Character: Fighter, Item: Gear, Holding: Carried, Location: Place, Settings: HouseRules}
    petitions = (BuildAsked,)
    statuses = (Status.ACTIVE, Status.DYING, Status.UNCONSCIOUS, Status.DEAD)
    effects = {
        STUNNED: Lasting(turns=2),
        PRONE: Lasting(),
        COVER: Lasting(),
        ARM_INJURY: Lasting(until_rest=True),
        LEG_INJURY: Lasting(until_rest=True),
    }
    pc_defaults = {"hp": 100, "max_hp": 100, "psyche": 100, "max_psyche": 100}
    npc_defaults = {"hp": 30, "max_hp": 30}
    skill_levels = range(-100, 101)
    stats = STATS

    def resolve_combat(self, table: D20Table) -> None:
        resolve(table, table.cast())

    def close_turn(self, table: D20Table, character: Fighter) -> None:
        if own := [replace(each, stage=Stage.PENDING) for each in character.orders if not each.standing]:
            character.last_orders = own
        character.orders, character.dodges_spent = [], 0

    def rest(self, table: D20Table, resting: Sequence[Fighter]) -> None:
        for character in resting:
            character.stoppage_checked = False

    def refresh(self, table: D20Table, character: Fighter) -> None:
        character.orders, character.last_orders, character.dodges_spent = [], [], 0
        character.aim = character.wound_up_id = None
        character.stoppage_checked = character.empty_handed = False
        character.silver_wounds = 0
        for holding in character.inventory:
            holding.loaded, holding.jammed = None, 0
        settle_arms(table, character)

    def settle(self, table: D20Table, character: Fighter) -> None:
        settle_arms(table, character)
        for orders in (character.orders, character.last_orders, character.standing_orders):
            orders[:] = [each for each in orders if order_checks.is_whole(table, each)]
        if character.aim and table.find(Character, character.aim.target) is None:
            character.aim = None

    def check_sheet(self, table: D20Table, character: Fighter) -> None:
        if character.wields_id and not character.count(character.wields_id):
            name = table.item(character.wields_id).name
            raise Refusal("too_few_items", who=character.name, item=name, has=0, wanted=1)

    def list_dials(self, table: D20Table, character: Fighter) -> list[Dial]:
        def make(name: str, allowed: range, convert: type[int] = int) -> Dial:
            return Dial(
                name, "", int(getattr(character, name)), allowed, lambda value: setattr(character, name, convert(value))
            )

        magazines = [
            Dial(
                "loaded",
                item.name,
                count_rounds(character, item) or 0,
                range(item.magazine + 1),
                partial(set_rounds, character, item),
            )
            for item in list_carried(table, character)
            if item.magazine
        ]
        traits = (
            []
            if character.pc
            else [*(make(name, range(2), bool) for name in TRAITS), make("silver_hits", range(1, 1001))]
        )
        return [*(make(name, self.skill_levels) for name in STATS), *magazines, *traits]

    def has_ordered(self, table: D20Table, character: Fighter) -> bool:
        return not ordering.count_free(table, character)

    def has_claims(self, table: D20Table) -> bool:
        return any(pc.active and pc.has_claim for pc in table.pcs())

    def answer_claim(self, table: D20Table, *, approved: bool) -> bool:
        claimants = [pc for pc in table.pcs() if pc.has_claim]
        if claimants:
            ordering.judge_claims(table, claimants[0], approved=approved)
        return bool(claimants)

    def order_move(self, table: D20Table, character: Fighter, location: Place, *, secret: bool) -> bool:
        ordering.give_orders(table, character, [Order(Verb.MOVE, location=location.id)], secret=secret)
        return True

    def note_post(self, table: D20Table, character: Fighter) -> None:
        if (
            character.active
            and not (character.orders or character.ready or table.frame.held)
            and ordering.count_free(table, character)
        ):
            table.emit(ordering.Nudged(table.who(character)))

    def list_gauges(self, table: D20Table, character: Fighter) -> tuple[Gauge, ...]:
        weapon = find_wielded(table, character)
        if weapon is None or not weapon.magazine:
            return ()
        return (Gauge(weapon.name, count_rounds(character, weapon) or 0, weapon.magazine),)

    def check_parting(self, table: D20Table, character: Fighter, item: Gear) -> None:
        if item.natural:
            raise Refusal("natural_weapon", item=item.name)

    def carry_over(self, table: D20Table, source: Carried, target: Carried) -> None:
        if not target.count:
            target.loaded, target.jammed = source.loaded, source.jammed
