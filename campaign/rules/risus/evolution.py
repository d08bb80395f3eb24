"""Starting forms, essence and evolution (R1, R8, R9)."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.rules.common.events import Event, Who
from campaign.rules.common.harm import require_active
from campaign.rules.common.inventory import spend_items
from campaign.rules.common.movement import require_together
from campaign.rules.common.references import CharacterId, LocationId
from campaign.rules.common.requests import Petition
from campaign.rules.common.rows import Status, same_name, simplify_name
from campaign.rules.refusal import Refusal
from campaign.rules.risus.growth import require_peace
from campaign.rules.risus.rows import TOP_LEVEL, Cliche, Evolution, Lair, RisusTable, Servant, StartingForm, Tally


@dataclass(frozen=True)
class Absorbed(Event):
    KIND = "risus.Absorbed"

    who: Who
    source: str
    taken: Tally


@dataclass(frozen=True)
class Evolved(Event):
    KIND = "risus.Evolved"

    who: Who
    form: str
    skill: str
    paid: Tally


@dataclass(frozen=True)
class FormOffered(Event):
    KIND = "risus.FormOffered"
    CHRONICLED = False

    who: Who
    forms: tuple[str, ...]


@dataclass(frozen=True)
class FormTaken(Event):
    KIND = "risus.FormTaken"

    who: Who
    form: str
    covers: str


def count_essence(essence: Mapping[str, int], kind: str) -> int:
    return sum(amount for each, amount in essence.items() if same_name(each, kind))


def add_essence(essence: dict[str, int], kind: str, amount: int) -> None:
    key = next((each for each in essence if same_name(each, kind)), kind)
    essence[key] = essence.get(key, 0) + amount
    if essence[key] <= 0:
        del essence[key]


@dataclass(frozen=True)
class AbsorbingAsked(Petition):
    """From a creature or else a place, up to `amount` of each kind."""

    KIND = "risus.AbsorbingAsked"

    source: str
    creature: CharacterId | None = None
    place: LocationId | None = None
    amount: int | None = None

    def check(self, table: RisusTable) -> None:
        character, source = table.character(self.who.id), self._find_source(table)
        require_active(table, character)
        if not character.pc:
            raise Refusal("pcs_only")
        if isinstance(source, Servant):
            require_together(character, source)
            if source.pc or source.status == Status.ACTIVE:
                raise Refusal("not_defeated", who=source.name)
        elif source.id != character.location_id:
            raise Refusal("not_together", one=character.name, other=source.name)
        if not any(source.essence.values()):
            raise Refusal("no_essence", source=source.name)

    def grant(self, table: RisusTable) -> None:
        self.check(table)
        character, source = table.character(self.who.id), self._find_source(table)
        taken = tuple((kind, min(held, self.amount or held)) for kind, held in source.essence.items() if held)
        for kind, amount in taken:
            add_essence(source.essence, kind, -amount)
            add_essence(character.essence, kind, amount)
        table.emit(Absorbed(table.who(character), source.name, taken))

    def _find_source(self, table: RisusTable) -> Servant | Lair:
        return table.character(self.creature) if self.creature else table.location(self.place)


def list_paths(table: RisusTable, form: str) -> list[Evolution]:
    return [path for path in table.select(Evolution) if same_name(path.source, form)]


def list_cost(table: RisusTable, path: Evolution) -> Tally:
    return (*path.essence.items(), *((table.item(item_id).name, count) for item_id, count in path.materials.items()))


def list_lacks(table: RisusTable, character: Servant, path: Evolution) -> Tally:
    held = [*(count_essence(character.essence, kind) for kind in path.essence), *map(character.count, path.materials)]
    return tuple(
        (name, cost - has) for (name, cost), has in zip(list_cost(table, path), held, strict=True) if has < cost
    )


def list_costly_forms(table: RisusTable) -> list[str]:
    """The forms whose every path has a cost, although a free one should always exist."""
    forms = {simplify_name(path.source): path.source for path in table.select(Evolution)}
    return [form for form in forms.values() if all(list_cost(table, path) for path in list_paths(table, form))]


@dataclass(frozen=True)
class EvolutionAsked(Petition):
    KIND = "risus.EvolutionAsked"

    form: str

    def check(self, table: RisusTable) -> None:
        character = table.character(self.who.id)
        require_active(table, character)
        require_peace(character)
        if lacks := list_lacks(table, character, self._find_path(table)):
            raise Refusal("cannot_afford", form=self.form, lacks=[f"{name} {count}" for name, count in lacks])

    def grant(self, table: RisusTable) -> None:
        self.check(table)
        character, path = table.character(self.who.id), self._find_path(table)
        for kind, amount in path.essence.items():
            add_essence(character.essence, kind, -amount)
        for item_id, count in path.materials.items():
            spend_items(character, item_id, count)
        character.form, skill = path.target, path.skill or path.target
        gained = character.find_skill(skill) is None
        if gained:
            character.skills.append(Cliche(name=skill, new=True))
        table.emit(Evolved(table.who(character), path.target, skill if gained else "", list_cost(table, path)))

    def _find_path(self, table: RisusTable) -> Evolution:
        character = table.character(self.who.id)
        for path in list_paths(table, character.form):
            if same_name(path.target, self.form):
                return path
        raise Refusal("no_such_path", who=character.name, form=self.form)


def list_starting_forms(table: RisusTable) -> list[StartingForm]:
    """Those that the GM has listed, or else the forms that nothing evolves into."""
    paths = table.select(Evolution)
    roots = [path.source for path in paths if not any(same_name(path.source, other.target) for other in paths)]
    return table.select(StartingForm) or [StartingForm(name=name) for name in dict.fromkeys(roots)]


def take_form(table: RisusTable, character: Servant, form: StartingForm) -> None:
    if character.form:
        raise Refusal("has_a_form", who=character.name, form=character.form)
    character.form = character.racial = form.name
    if not character.find_skill(form.name):
        character.skills.append(Cliche(name=form.name, level=TOP_LEVEL, covers=form.covers))
    table.emit(FormTaken(table.who(character), form.name, form.covers))
