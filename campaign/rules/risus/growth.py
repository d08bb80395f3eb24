"""Training, learning, donating, absorbing and evolving (R1, R5 to R9)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.limits import SKILLS_OF_CHARACTER
from campaign.rules.common.events import Event, Who
from campaign.rules.common.harm import require_active
from campaign.rules.common.inventory import spend_items
from campaign.rules.common.places import require_together
from campaign.rules.common.references import CharacterId, LocationId
from campaign.rules.common.requests import Petition
from campaign.rules.common.state import Status, same_name, simplify_name
from campaign.rules.refusal import Refusal
from campaign.rules.risus.pools import roll_pool
from campaign.rules.risus.state import TOP_LEVEL, Cliche, Evolution, Lair, RisusTable, Servant, StartingForm

Tally = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Trained(Event):
    who: Who
    skill: str
    faces: tuple[int, ...]
    level: int
    improved: bool


@dataclass(frozen=True)
class TrainingOffered(Event):
    who: Who
    skill: str


@dataclass(frozen=True)
class Learned(Event):
    who: Who
    skill: str


@dataclass(frozen=True)
class Donated(Event):
    who: Who
    levels: Tally


@dataclass(frozen=True)
class Absorbed(Event):
    who: Who
    source: str
    taken: Tally


@dataclass(frozen=True)
class Evolved(Event):
    who: Who
    form: str
    skill: str
    paid: Tally


@dataclass(frozen=True)
class FormOffered(Event):
    CHRONICLED = False

    who: Who
    forms: tuple[str, ...]


@dataclass(frozen=True)
class FormTaken(Event):
    who: Who
    form: str
    covers: str


def improves(faces: Sequence[int]) -> bool:
    """Training succeeds only when every die is even."""
    return all(face % 2 == 0 for face in faces)


def require_peace(character: Servant) -> None:
    if character.fighting:
        raise Refusal("in_a_fight", who=character.name)


def check_training(table: RisusTable, character: Servant, skill: Cliche) -> None:
    require_active(table, character)
    if skill.level >= TOP_LEVEL:
        raise Refusal("top_level", skill=skill.name)
    if not skill.offers:
        require_peace(character)
        if character.trainings >= table.settings.trainings_per_turn:
            raise Refusal("trained_enough", most=table.settings.trainings_per_turn)


def train(table: RisusTable, character: Servant, skill: Cliche) -> None:
    check_training(table, character, skill)
    if skill.offers:
        skill.offers -= 1
    else:
        character.trainings += 1
    faces = roll_pool(table, skill.level)
    skill.level += improves(faces)
    table.emit(Trained(table.who(character), skill.name, faces, skill.level, improves(faces)))


def offer_training(table: RisusTable, character: Servant, skill: Cliche) -> None:
    if skill.level >= TOP_LEVEL:
        raise Refusal("top_level", skill=skill.name)
    skill.offers += 1
    table.emit(TrainingOffered(table.who(character), skill.name))


def is_new(table: RisusTable, skill: Cliche) -> bool:
    return skill.new and skill.donations < table.settings.donations_per_skill


def donate(table: RisusTable, character: Servant, donor: Cliche, receiver: Cliche) -> None:
    require_active(table, character)
    require_peace(character)
    if donor is receiver or not is_new(table, receiver):
        raise Refusal("not_new", skill=receiver.name)
    if receiver.level >= TOP_LEVEL:
        raise Refusal("top_level", skill=receiver.name)
    if donor.level <= 1:
        raise Refusal("donor_too_low", skill=donor.name)
    donor.level -= 1
    receiver.level += 1
    receiver.donations += 1
    table.emit(Donated(table.who(character), ((donor.name, donor.level), (receiver.name, receiver.level))))


@dataclass(frozen=True)
class LearningAsked(Petition):
    skill: str

    def check(self, table: RisusTable) -> None:
        character = table.character(self.who.id)
        require_active(table, character)
        if character.find_skill(self.skill):
            raise Refusal("skill_known", skill=self.skill)
        if len(character.skills) >= SKILLS_OF_CHARACTER:
            raise Refusal("too_many", most=SKILLS_OF_CHARACTER)

    def grant(self, table: RisusTable) -> None:
        self.check(table)
        character = table.character(self.who.id)
        character.skills.append(Cliche(name=self.skill, new=True))
        table.emit(Learned(table.who(character), self.skill))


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
