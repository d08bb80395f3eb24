"""Why a journal entry cannot be undone."""

from collections.abc import Iterator, Sequence

from campaign.models import Entry
from campaign.models.journal import ENTRY_VERSION
from campaign.rules.common.game_state import GameState
from campaign.rules.common.references import find_references
from campaign.rules.common.rows import ONE_TURN, Character, Location, Skill, TurnState
from campaign.rules.refusal import Refusal
from campaign.storage.changes import Change
from campaign.storage.sql import Values, get_sql_table, has_columns

RowKey = tuple[str, int]

_NAMED_CONFLICTS = 5
# Values that make sense only together: a later change of one conflicts with undoing the other.
_BOUND = {"max_hp": "hp", "burns": "hp", "status": "hp", "max_psyche": "psyche"}


def check_undoable(state: GameState, entry: Entry) -> None:
    """Refuse an entry that could not be put back whole, or that later entries depend on."""
    known = (has_columns(name, {**(before or {}), **(after or {})}) for name, _, before, after in entry.changes)
    if entry.version > ENTRY_VERSION or not all(known):
        raise Refusal("undo_unreadable", number=entry.number)
    one_turn = _list_one_turn_columns(state) if _changes_turn(entry.changes) else set()
    conflicts = _find_conflicts(entry, one_turn)
    if not conflicts:
        return
    details = {"number": entry.number, "later": [f"#{each}" for each in conflicts], "last": max(conflicts)}
    acted = {row for changes in conflicts.values() for row in _list_changed_rows(changes, one_turn)}
    if who := [pc.name for pc in state.pcs() if state.sight.knows(pc) and (Character.TABLE, pc.id) in acted]:
        raise Refusal("undo_turn_begun", who=who, turn=state.turn, **details)
    raise Refusal("undo_conflict", **details)


def _changes_turn(changes: Sequence[Change]) -> bool:
    return any(name == TurnState.TABLE and "turn" in (after or ()) for name, _, _, after in changes)


def _list_one_turn_columns(state: GameState) -> set[tuple[str, str]]:
    kinds = [state.system.get_kind(kind) for kind in (TurnState, Location, Character, Skill)]
    return {(kind.TABLE, column) for kind in kinds for column in kind.list_marked(ONE_TURN)}


def _list_changed_rows(changes: Sequence[Change], columns: set[tuple[str, str]]) -> list[RowKey]:
    return [
        (name, row_id)
        for name, row_id, before, after in changes
        if before is not None and any((name, column) in columns for column in after or ())
    ]


def _find_conflicts(entry: Entry, one_turn: set[tuple[str, str]]) -> dict[int, Sequence[Change]]:
    """The newest later entries that changed the same values, need rows that the undo would remove, removed rows that
    it needs, or set one of the `one_turn` columns.
    """
    values = set(_list_values(entry.changes))
    rows = {(table, row_id) for table, row_id, _, _ in entry.changes}
    created = {(table, row_id) for table, row_id, before, _ in entry.changes if before is None}
    needed = {key for table, _, before, _ in entry.changes for key in _list_links(table, before)}
    later = Entry.objects.filter(campaign_id=entry.campaign_id, changed=True, number__gt=entry.number, undone_by=None)
    conflicts: dict[int, Sequence[Change]] = {}
    for number, undoes, changes in later.order_by("-number").values_list("number", "undoes", "changes").iterator():
        # An undo of a later entry cancels out with it.
        if undoes and undoes >= entry.number:
            continue
        deleted = {(table, row_id) for table, row_id, _, after in changes if after is None}
        used = {key for table, row_id, _, after in changes for key in [(table, row_id), *_list_links(table, after)]}
        if (
            values.intersection(_list_values(changes))
            or created & used
            or deleted & (rows | needed)
            or _list_changed_rows(changes, one_turn)
        ):
            conflicts[number] = changes
            if len(conflicts) == _NAMED_CONFLICTS:
                break
    return conflicts


def _list_values(changes: Sequence[Change]) -> Iterator[tuple[object, ...]]:
    for table, row_id, before, after in changes:
        if before is not None and after is not None:
            yield from ((table, row_id, _BOUND.get(name, name)) for name in after)
        elif whole := before or after:
            # A holding, skill or effect that is gone and comes back is the same thing under another id.
            yield table, *(whole.get(name) for name in ("character_id", "location_id", "item_id", "name", "number"))


def _list_links(table: str, values: Values | None) -> Iterator[RowKey]:
    if not values or not has_columns(table, ()):
        return
    sql_table = get_sql_table(table)
    for name, value in values.items():
        if name in sql_table.links and value is not None:
            yield sql_table.links[name], value
        elif name in sql_table.json:
            yield from find_references(value)
