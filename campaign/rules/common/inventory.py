"""Giving, dropping and looting."""

from dataclasses import dataclass

from campaign.limits import LARGEST_NUMBER
from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import Table
from campaign.rules.common.harm import require_active
from campaign.rules.common.movement import require_together
from campaign.rules.common.rows import Character, Holder, Holding, Item, Location, Status
from campaign.rules.common.visibility import GM_ONLY, find_sheet_audience
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class ItemGiven(Event):
    """With no `giver`, it came from the GM."""

    KIND = "ItemGiven"

    giver: Who | None
    receiver: Who
    item: str
    count: int


@dataclass(frozen=True)
class ItemPlaced(Event):
    KIND = "ItemPlaced"

    who: Who | None
    location: str
    item: str
    count: int


@dataclass(frozen=True)
class ItemTaken(Event):
    KIND = "ItemTaken"

    source: str
    item: str
    count: int


@dataclass(frozen=True)
class ItemsLooted(Event):
    KIND = "ItemsLooted"

    who: Who
    source: str
    items: tuple[tuple[str, int], ...]


def _open_holding(table: Table, holder: Holder, item_id: int) -> Holding:
    holding = holder.find_holding(item_id)
    if holding is None:
        holding = table.make(Holding, item_id=item_id, count=0)
        holder.inventory.append(holding)
    return holding


def add_items(table: Table, holder: Holder, item_id: int, count: int = 1) -> None:
    if holder.count(item_id) + count > LARGEST_NUMBER:
        raise Refusal("too_many_items", most=LARGEST_NUMBER)
    _open_holding(table, holder, item_id).count += count


def spend_items(holder: Holder, item_id: int, count: int = 1) -> None:
    """Use up items that the holder is known to have."""
    for holding in [each for each in holder.inventory if each.item_id == item_id]:
        holding.count -= count
        if holding.count <= 0:
            holder.inventory.remove(holding)


def _transfer(table: Table, source: Holder, target: Holder, item: Item, count: int) -> None:
    holding = source.find_holding(item.id)
    if holding is None or holding.count < count:
        raise Refusal("too_few_items", who=source.name, item=item.name, has=source.count(item.id), wanted=count)
    if isinstance(source, Character):
        table.system.check_parting(table, source, item)
    if holding.count == count:
        table.system.carry_over(table, holding, _open_holding(table, target, item.id))
    add_items(table, target, item.id, count)
    spend_items(source, item.id, count)


def _settle(table: Table, *holders: Holder) -> None:
    for holder in holders:
        if isinstance(holder, Character):
            table.system.settle(table, holder)


def give(table: Table, giver: Character, receiver: Character, item: Item, count: int) -> None:
    require_active(table, giver)
    if receiver is giver:
        raise Refusal("give_to_self")
    require_together(giver, receiver)
    if receiver.status == Status.DEAD:
        raise Refusal("is_dead", who=receiver.name)
    _transfer(table, giver, receiver, item, count)
    table.emit(ItemGiven(table.who(giver), table.who(receiver), item.name, count))
    _settle(table, giver, receiver)


def grant(table: Table, receiver: Character | Location, item: Item, count: int) -> None:
    """The GM makes items from the catalogue."""
    add_items(table, receiver, item.id, count)
    if isinstance(receiver, Character):
        table.emit(ItemGiven(None, table.who(receiver), item.name, count), find_sheet_audience(receiver))
    else:
        table.emit(ItemPlaced(None, receiver.name, item.name, count), scene=table.sight.find_scene_at(receiver.id))
    _settle(table, receiver)


def confiscate(table: Table, holder: Character | Location, item: Item, count: int) -> None:
    if holder.count(item.id) < count:
        raise Refusal("too_few_items", who=holder.name, item=item.name, has=holder.count(item.id), wanted=count)
    spend_items(holder, item.id, count)
    event = ItemTaken(holder.name, item.name, count)
    if isinstance(holder, Character):
        table.emit(event, find_sheet_audience(holder), table.sight.find_scene_around(holder))
    else:
        table.emit(event, GM_ONLY, table.sight.find_scene_at(holder.id))
    _settle(table, holder)


def drop(table: Table, character: Character, item: Item, count: int) -> None:
    require_active(table, character)
    location = table.location(character.location_id)
    _transfer(table, character, location, item, count)
    table.emit(ItemPlaced(table.who(character), location.name, item.name, count))
    _settle(table, character)


def list_loot(table: Table, source: Holder) -> list[Holding]:
    """What can be taken from a location or a body."""
    if not isinstance(source, Character):
        return list(source.inventory)
    loot = []
    for holding in source.inventory:
        try:
            table.system.check_parting(table, source, table.item(holding.item_id))
        except Refusal:
            continue
        loot.append(holding)
    return loot


def can_be_looted(character: Character) -> bool:
    """A fallen NPC, or a PC that is past saving."""
    return character.status == Status.DEAD if character.pc else character.status != Status.ACTIVE


def loot(table: Table, looter: Character, source: Holder, item: Item | None, count: int | None = None) -> None:
    """Take one kind of item, or with None everything."""
    require_active(table, looter)
    if isinstance(source, Character):
        require_together(looter, source)
        if not can_be_looted(source):
            raise Refusal("not_fallen", who=source.name)
    elif source.id != looter.location_id:
        raise Refusal("not_together", one=looter.name, other=source.name)
    if item:
        wanted = [(item, count or source.count(item.id) or 1)]
    else:
        wanted = [(table.item(holding.item_id), holding.count) for holding in list_loot(table, source)]
    if not wanted:
        raise Refusal("nothing_to_loot", source=source.name)
    for each, number in wanted:
        _transfer(table, source, looter, each, number)
    table.emit(ItemsLooted(table.who(looter), source.name, tuple((each.name, number) for each, number in wanted)))
    _settle(table, source, looter)
