"""Held dodges and blocks (D5, D6)."""

from dataclasses import dataclass, field, replace

from campaign.rules.d20.ordering import adopt_standing_orders, count_actions, count_free, is_reeling
from campaign.rules.d20.orders import Order, Stage, Verb
from campaign.rules.d20.rolls import Test, list_defence_modifiers, roll
from campaign.rules.d20.rows import D20Table, Fighter
from campaign.rules.d20.weapons import find_wielded


@dataclass
class Guard:
    """The defences of one resolution. What each holds is fixed as it begins, so that shock takes none away."""

    table: D20Table
    _actions: dict[int, int] = field(default_factory=dict)
    _spare: dict[int, int] = field(default_factory=dict)

    def raise_for(self, character: Fighter) -> None:
        if character.id not in self._actions:
            adopt_standing_orders(self.table, character)
            self._actions[character.id] = count_actions(self.table, character)
            self._spare[character.id] = 0 if character.mindless else count_free(self.table, character)

    def find(self, character: Fighter, *verbs: Verb) -> Order | None:
        """The first defence that fits. An action left unordered is a dodge, after any ordered defence."""
        self.raise_for(character)
        if not character.active or is_reeling(self.table, character):
            return None
        for slot, order in enumerate(character.orders):
            if order.verb in verbs and (
                order.stage == Stage.HELD or (order.pending and slot < self._actions[character.id])
            ):
                return order
        return (
            Order(Verb.DODGE, standing=True, stage=Stage.DONE)
            if self._spare[character.id] and Verb.DODGE in verbs
            else None
        )

    def spend(self, character: Fighter, *verbs: Verb) -> Order | None:
        defence = self.find(character, *verbs)
        if defence and defence.stage == Stage.DONE:
            self._spare[character.id] -= 1
            character.dodges_spent += 1
        elif defence:
            character.orders[character.orders.index(defence)] = replace(defence, stage=Stage.DONE)
        return defence

    def holds(self, character: Fighter, slot: int) -> bool:
        return slot < self._actions[character.id]


def name_defence_skill(table: D20Table, character: Fighter, defence: Order) -> str:
    """A block uses the skill of whatever is in hand, bare hands included."""
    if defence.verb == Verb.DODGE:
        return table.settings.dodge_skill
    weapon = find_wielded(table, character)
    return weapon.skill if weapon else table.settings.unarmed_skill


def defend(table: D20Table, character: Fighter, defence: Order, total: int) -> Test:
    return roll(table, list_defence_modifiers(table, character, name_defence_skill(table, character, defence)), total)
