"""The base of each game's rules: the part of `RuleSystem` that stands on the other shared rules."""

from collections.abc import Sequence

from campaign.rules.common.events import Event
from campaign.rules.common.game_state import GameState
from campaign.rules.common.new_sheets import SheetAsked
from campaign.rules.common.rows import Character
from campaign.rules.common.spending import CounterAsked, PurchaseAsked
from campaign.rules.common.system import RuleSystem
from campaign.rules.common.tables import Table, roll_for


class SharedRules(RuleSystem):
    def list_request_kinds(self) -> Sequence[type[Event]]:
        return (CounterAsked, PurchaseAsked, SheetAsked, *self.request_kinds)

    def roll_table(self, state: GameState, table_id: int, character: Character, purpose: str) -> None:
        roll_for(state, state.get(Table, table_id), character, purpose)
