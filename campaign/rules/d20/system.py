"""The d20 crawl, as the shared frame sees it."""

from collections.abc import Sequence

from campaign.rules.common.state import Character, Holding, Item, Location, Settings, Status
from campaign.rules.common.system import Gauge, Lasting, RuleSystem, register_system
from campaign.rules.d20.arms import count_rounds, find_wielded, settle_arms
from campaign.rules.d20.state import (
    ARM_INJURY,
    COVER,
    LEG_INJURY,
    PRONE,
    STUNNED,
    Carried,
    D20Table,
    Fighter,
    Gear,
    HouseRules,
    Place,
)
from campaign.rules.refusal import Refusal


class D20(RuleSystem):
    name = "d20"
    kinds = {Character: Fighter, Item: Gear, Holding: Carried, Location: Place, Settings: HouseRules}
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

    def resolve_combat(self, table: D20Table) -> None:
        pass

    def close_turn(self, table: D20Table, character: Fighter) -> None:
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


register_system(D20())
