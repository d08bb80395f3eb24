"""Loading a campaign file, all or nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from django.db import transaction

from campaign import limits
from campaign.actions.campaigns import create_campaign, finish_setup
from campaign.actions.people import find_or_await
from campaign.actions.session import Moment, Session
from campaign.actions.transaction import act
from campaign.files.columns import Names, read_column, read_json, read_shape
from campaign.files.keys import FORMAT, get_file_keys, list_keys
from campaign.files.nodes import Node
from campaign.files.problems import Problems
from campaign.games import GAMES
from campaign.language import Phrase
from campaign.models import TELEGRAM, Campaign, Person
from campaign.rules.common.effects import list_builtin_effects, make_builtin_effect
from campaign.rules.common.movement import meet_those_present
from campaign.rules.common.requests import load_request
from campaign.rules.common.rows import Character, Item, Location, Row, Settings, Status, simplify_name
from campaign.rules.common.stored_events import dump_event
from campaign.rules.refusal import Refusal
from campaign.storage.sql import Values, get_sql_table

HEADER = ("title", "system", "language", "paused")
CLOCK = ("turn", "held", "rest_called", "idle_streak")
LISTS: dict[str, type[Row]] = {"locations": Location, "items": Item, "characters": Character}
_MOST = {
    "locations": limits.LOCATIONS_IN_CAMPAIGN,
    "items": limits.ITEMS_IN_CAMPAIGN,
    "characters": limits.CHARACTERS_IN_CAMPAIGN,
}
_PARTS = {"location": ("items",), "character": ("items", "skills", "effects", "player")}

_NEWER = Phrase(
    "Формат {n} эта версия Привала не читает; она знает формат 1.", "This version of Prival reads format 1, not {n}."
)
_TOO_MANY = Phrase("Здесь больше {n} записей.", "There are more than {n} entries here.")
_ABOVE_MAXIMUM = Phrase("{key} больше своего максимума.", "{key} is above its maximum.")
_SAME_ROW = Phrase("Такая запись уже есть выше.", "The same entry is already given above.")
_GUESSED = Phrase(
    "Файл не в UTF-8 и прочитан как {encoding}. Если имена искажены, сохраните его в UTF-8 и загрузите снова.",
    "The file is not in UTF-8, and was read as {encoding}. If names are garbled, save it as UTF-8 and load it again.",
)
_FIRST_PLACE = Phrase("Начало пути", "Where it begins")
_UNTITLED = Phrase("Новая кампания", "A new campaign")


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    warnings: list[Phrase]


@transaction.atomic
def import_campaign(
    root: Node,
    gm: Person | None,
    moment: Moment,
    *,
    transport: str = TELEGRAM,
    find_player: Callable[[str], Person] = find_or_await,
    progress: Callable[[], object] = lambda: None,
) -> Imported:
    """Raises `BadFile` with every fault found. The campaign has no chat yet."""
    problems, sql_table = Problems(), get_sql_table("campaign")
    head = {key.text().casefold(): value for key, value in root.pairs()}
    if "format" in head and head["format"].integer() != FORMAT:
        raise head["format"].error(_NEWER(n=head["format"].integer()))
    known = ["format", *HEADER, *CLOCK, "settings", *LISTS, "requests", "script"]
    if "system" not in head:
        root.entries([*known, *(key for name in GAMES for key in get_file_keys(name).lists)], problems)
        problems.check()
    system = read_column(sql_table.fields["system"], root.require(head, "system"), Names())
    top = root.entries([*known, *get_file_keys(system).lists], problems)
    names = [each.name for each in fields(GAMES[system].rules.get_kind(Settings)) if each.name != "id"]
    settings = top["settings"].entries([*names, "thresholds"], problems) if "settings" in top else {}
    values: Values = {}
    for key, node in (top | settings).items():
        if key in (*HEADER, *CLOCK, *names):
            with problems.gather(node.line):
                values[key] = read_column(sql_table.fields[key], node, Names())
    values["title"] = values.get("title") or _UNTITLED.text(values.get("language", "ru"))
    campaign = create_campaign(
        gm,
        moment.now,
        thresholds="thresholds" not in settings,
        transport=transport,
        **values | {"turn": max(1, values.get("turn", 1))},
    )
    with act(campaign.id, gm, moment) as session:
        _Loader(session, problems, find_player, progress).load(top | settings)
        warnings = get_file_keys(system).list_warnings(session.state)
        finish_setup(session)
    if root.guessed_encoding:
        warnings.append(_GUESSED(encoding=root.guessed_encoding))
    return Imported(session.campaign, warnings)


class _Loader:
    def __init__(
        self, session: Session, problems: Problems, find_player: Callable[[str], Person], progress: Callable[[], object]
    ) -> None:
        self.session = session
        self.problems = problems
        self.find_player = find_player
        self.progress = progress
        self.system = GAMES[session.campaign.system].rules
        self.file_keys = get_file_keys(self.system.name)
        self.names = Names()
        self.rows: list[tuple[type[Row], int, Node, dict[str, Node]]] = []
        self.taken: set[object] = set()
        self.placeless = False

    def load(self, top: Mapping[str, Node]) -> None:
        """Rows are first made with their names alone, so that any of them can name any other."""
        for key, kind in {**LISTS, **self.file_keys.lists}.items():
            for node in self._list(top.get(key), _MOST.get(key, limits.ITEMS_IN_CAMPAIGN)):
                with self.problems.gather(node.line):
                    self._create(kind, node)
        if "locations" not in top:
            name, self.placeless = _FIRST_PLACE.text(self.session.campaign.language), True
            self.names.add("location", name, self.session.recorder.insert("location", {"name": name}))
        for kind, row_id, node, given in self.rows:
            with self.problems.gather(node.line):
                self._fill(kind, row_id, node, given)
            self.progress()
        for node in self._list(top.get("thresholds"), 101):
            with self.problems.gather(node.line):
                values = self._read_row("threshold", node, ("name", "percent", "modifier"))[0]
                self._insert("threshold", values, node, values["percent"])
        for node in self._list(top.get("requests"), limits.CHARACTERS_IN_CAMPAIGN):
            with self.problems.gather(node.line):
                payload = read_shape(node, "requests", self.names, self._normalise_request)
                character_id = int(payload["data"]["who"]["id"].rpartition(":")[2])
                self.session.recorder.insert(
                    "request", {"character_id": character_id, "turn": self.session.campaign.turn, "payload": payload}
                )
        self.problems.check()
        self._finish()

    def _normalise_request(self, payload: Any) -> Any:
        return dump_event(load_request(self.session.state, payload))

    def _list(self, node: Node | None, most: int) -> list[Node]:
        with self.problems.gather(node.line if node else 0):
            if node and len(node.items()) > most:
                raise node.error(_TOO_MANY(n=most))
            return node.items() if node else []
        return []

    def _insert(self, table: str, values: Values, node: Node, *identity: object) -> int:
        if (
            key := (table, *(simplify_name(each) if isinstance(each, str) else each for each in identity))
        ) in self.taken:
            raise node.error(_SAME_ROW)
        self.taken.add(key)
        return self.session.recorder.insert(table, values)

    def _read_row(
        self, table: str, node: Node, required: Iterable[str] = (), extra: Iterable[str] = ()
    ) -> tuple[Values, dict[str, Node]]:
        """Read the required keys, and any others that need no other row. A lone name stands for {name: …}."""
        keys = {
            key: field
            for key, field in list_keys(table, self.system.name).items()
            if table == "character" or key not in ("character", "location", "item")
        }
        node = node if node.is_mapping or "name" not in keys else Node(node.line, ((Node(node.line, "name"), node),))
        given = node.entries([*keys, *extra], self.problems)
        values = {keys[key].attname: read_column(keys[key], node.require(given, key), self.names) for key in required}
        for key, value in given.items():
            if (
                key in keys
                and key not in required
                and not keys[key].is_relation
                and keys[key].name not in get_sql_table(table).json
            ):
                with self.problems.gather(value.line):
                    values[keys[key].attname] = read_column(keys[key], value, self.names)
        return values, given

    def _create(self, kind: type[Row], node: Node) -> None:
        table, keys = kind.TABLE, list_keys(kind.TABLE, self.system.name)
        required = [key for key, field in keys.items() if not field.blank and not field.has_default()]
        values, given = self._read_row(
            table, node, required, [*_PARTS.get(table, ()), *self.file_keys.own_keys.get(table, ())]
        )
        if kind is Character:
            self._complete_sheet(values, given)
        row_id = self._insert(table, values, given[required[0]], *(values[keys[key].attname] for key in required))
        self.names.add(table, values.get("name", ""), row_id)
        self.rows.append((kind, row_id, node, given))

    def _complete_sheet(self, values: Values, given: Mapping[str, Node]) -> None:
        if (player := given.get("player")) and not player.null:
            with self.problems.gather(player.line):
                values.update(player_id=self.find_player(player.text()).id, pc=True)
        values.setdefault("seen_turn", self.session.campaign.turn - 1)
        defaults = self.system.pc_defaults if values.get("pc") else self.system.npc_defaults
        for name, top in (("hp", "max_hp"), ("psyche", "max_psyche")):
            now = values.get(name, values.get(top, defaults.get(name)))
            maximum = None if now is None else values.get(top) or now or defaults.get(top) or 1
            if now and now > maximum:
                self.problems.found.extend(given[name].error(_ABOVE_MAXIMUM(key=name)).problems)
            values[name], values[top] = now and min(now, maximum), maximum
        if values["hp"] == 0 and "status" not in values:
            values["status"] = str(Status.DYING if values.get("pc") else Status.DEAD)

    def _fill(self, kind: type[Row], row_id: int, node: Node, given: Mapping[str, Node]) -> None:
        table, values = kind.TABLE, {}
        for key, field in list_keys(table, self.system.name).items():
            if key in given and (field.is_relation or field.name in get_sql_table(table).json):
                with self.problems.gather(given[key].line):
                    own = self.system.get_kind(kind)
                    values[field.attname] = (
                        read_column(field, given[key], self.names)
                        if field.is_relation
                        else read_json(own, field.name, given[key], self.names)
                    )
        if kind is Character and not values.get("location_id"):
            is_pc = get_sql_table(table).read({"id": row_id}, ["id", "pc"])[0]["pc"]
            if is_pc or (self.placeless and "location" not in given):
                values["location_id"] = self._find_first_place()
        self.session.recorder.update(table, row_id, values)
        for name, detail in self._list_parts(given.get("items") if table in _PARTS else None):
            with self.problems.gather(name.line):
                self._add_holding({f"{table}_id": row_id, "item_id": self.names.find("item", name)}, name, detail)
        for name, detail in self._list_parts(given.get("skills"), limits.SKILLS_OF_CHARACTER):
            with self.problems.gather(name.line):
                self._add_skill(row_id, name, detail)
        for each in self._list(given.get("effects"), limits.EFFECTS_ON_CHARACTER):
            with self.problems.gather(each.line):
                self._add_effect(row_id, each)

    def _find_first_place(self) -> int:
        if not self.names.ids["location"]:
            raise Refusal("no_locations")
        return next(iter(self.names.ids["location"].values()))

    def _list_parts(self, node: Node | None, most: int = limits.ITEMS_IN_CAMPAIGN) -> list[tuple[Node, Node]]:
        """`name: detail` pairs, or a list of names, each of which counts as 1."""
        if node is None or not node.is_mapping:
            counts = Counter(each.text() for each in self._list(node, most) if not each.is_mapping)
            named = {each.text(): each for each in self._list(node, most) if not each.is_mapping}
            pairs = [pair for each in self._list(node, most) if each.is_mapping for pair in each.pairs()]
            return [*((each, Node(each.line, str(counts[name]))) for name, each in named.items()), *pairs]
        if len(node.pairs()) > most:
            raise node.error(_TOO_MANY(n=most))
        return list(node.pairs())

    def _read_detail(self, table: str, key: str, detail: Node) -> Values:
        return self._read_row(
            table, detail if detail.is_mapping else Node(detail.line, ((Node(detail.line, key), detail),))
        )[0]

    def _add_holding(self, place: Values, name: Node, detail: Node) -> None:
        if detail.is_mapping or detail.null or detail.integer():
            self._insert("holding", self._read_detail("holding", "count", detail) | place, name, *place.items())

    def _add_skill(self, character_id: int, name: Node, detail: Node) -> None:
        values = self._read_detail("skill", "level", detail) | {
            "name": read_column(get_sql_table("skill").fields["name"], name, self.names)
        }
        levels = self.system.skill_levels
        if values.get("level", 1) not in levels:
            raise Refusal("out_of_range", value=values["level"], low=levels[0], high=levels[-1])
        self._insert("skill", values | {"character_id": character_id}, name, character_id, values["name"])

    def _add_effect(self, character_id: int, node: Node) -> None:
        values = self._read_row("effect", node, ["name"])[0]
        if not node.is_mapping and values["name"] in list_builtin_effects(self.system):
            values = vars(make_builtin_effect(self.session.state, values["name"]))
        self._insert("effect", values | {"character_id": character_id}, node, character_id, values["name"])

    def _finish(self) -> None:
        self.session.reload()
        state = self.session.state
        characters = state.characters()
        for kind, row_id, node, given in self.rows:
            with self.problems.gather(node.line):
                self.file_keys.read(state, state.get(kind, row_id), given, self.names)
        self.problems.check()
        for character in characters:
            state.system.settle(state, character)
        for location_id in {pc.location_id for pc in state.pcs()}:
            meet_those_present(state, location_id)
