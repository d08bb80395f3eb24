"""What a character holds, and the state of its weapons."""

from campaign.rules.d20.rows import MELEE, WIELDED_KINDS, D20Table, Fighter, Gear


def make_bare_hands(table: D20Table) -> Gear:
    """A weapon with no name and no row (D9)."""
    return Gear(name="", kind=MELEE, skill=table.settings.unarmed_skill, natural=True, nonlethal=True)


def find_carried(table: D20Table, character: Fighter, item_id: int | None) -> Gear | None:
    return table.item(item_id) if item_id is not None and character.count(item_id) else None


def find_wielded(table: D20Table, character: Fighter) -> Gear | None:
    return find_carried(table, character, character.wields_id)


def list_carried(table: D20Table, character: Fighter, *kinds: str) -> list[Gear]:
    carried = [table.item(holding.item_id) for holding in character.inventory]
    return [item for item in carried if not kinds or item.kind in kinds]


def find_first_weapon(table: D20Table, character: Fighter) -> Gear | None:
    return next(iter(list_carried(table, character, *WIELDED_KINDS)), None)


def count_rounds(character: Fighter, weapon: Gear) -> int | None:
    """The rounds loaded, or None for a weapon that never runs dry."""
    holding = character.find_holding(weapon.id)
    if not weapon.magazine or holding is None:
        return None
    return weapon.magazine if holding.loaded is None else min(holding.loaded, weapon.magazine)


def set_rounds(character: Fighter, weapon: Gear, rounds: int) -> None:
    if holding := character.find_holding(weapon.id):
        holding.loaded = rounds


def count_jam(character: Fighter, weapon: Gear) -> int:
    holding = character.find_holding(weapon.id)
    return holding.jammed if holding else 0


def set_jam(character: Fighter, weapon: Gear, actions: int) -> None:
    if holding := character.find_holding(weapon.id):
        holding.jammed = actions


def take_up(character: Fighter, weapon: Gear | None) -> None:
    """Change what is in hand, which costs the aim and the wind-up."""
    weapon_id = weapon.id if weapon else None
    if weapon_id != character.wields_id:
        character.aim = None
        if character.wound_up_id == character.wields_id:
            character.wound_up_id = None
    character.wields_id = weapon_id
    character.empty_handed = weapon is None


def settle_arms(table: D20Table, character: Fighter) -> None:
    """Let go of what is no longer carried, and keep magazines within their size."""
    wielded = find_wielded(table, character)
    if character.wields_id is not None and (wielded is None or wielded.kind not in WIELDED_KINDS):
        take_up(character, None)
    if character.wields_id is not None:
        character.empty_handed = False
    elif not character.pc and not character.empty_handed and (first := find_first_weapon(table, character)):
        take_up(character, first)
    wound_up = find_carried(table, character, character.wound_up_id)
    if wound_up is None or not (wound_up.natural or wound_up.id == character.wields_id):
        character.wound_up_id = None
    for holding in character.inventory:
        if holding.loaded is not None:
            holding.loaded = count_rounds(character, table.item(holding.item_id))
