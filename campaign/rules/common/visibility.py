"""Who may know what (T10, T11). Everything that shows or withholds something asks here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.rules.common.events import Event, Who
from campaign.rules.common.rows import SECRET, CharacterSummary, Location, Row, Status


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """Whoever reads a message or a page. `person_id` is set only where that person alone can read it."""

    person_id: int | None = None
    is_gm: bool = False


# The group's chat and the shared chronicle, whoever is looking at them.
GROUP = Viewer()
GM = Viewer(is_gm=True)


@dataclass(frozen=True)
class Audience:
    """Whom an event is meant for besides the GM: the group, or only some `people`."""

    group: bool = False
    people: tuple[int, ...] = ()


EVERYONE = Audience(group=True)
GM_ONLY = Audience()


def privately(*person_ids: int | None) -> Audience:
    return Audience(people=tuple(person_id for person_id in person_ids if person_id is not None))


@dataclass(frozen=True)
class Scene:
    """Where an event happened, and whether the party could see it then. With no location it concerns the campaign."""

    location_id: int | None = None
    in_sight: bool = True


@dataclass(frozen=True)
class Emitted:
    """An event with all that decides who sees it. That is settled as it happens, and is never judged again.

    A `quiet` one is sent only to whoever caused it and to the people whom its audience names.
    An `aside` is sent only if there is nothing else to tell.
    """

    event: Event
    audience: Audience = EVERYONE
    scene: Scene = Scene()
    quiet: bool = False
    aside: bool = False


def sees(viewer: Viewer, emitted: Emitted) -> bool:
    if viewer.is_gm or viewer.person_id in emitted.audience.people:
        return True
    return emitted.audience.group and emitted.scene.in_sight


def list_seen(viewer: Viewer, events: Sequence[Emitted]) -> list[Emitted]:
    return [each for each in events if sees(viewer, each)]


def sees_note(viewer: Viewer, events: Sequence[Emitted]) -> bool:
    """The description written under a command is as secret as the deed itself, which is the first event."""
    deed = next((each for each in events if not each.aside), None)
    return sees(viewer, deed) if deed else viewer.is_gm


def sees_numbers(viewer: Viewer, who: Who) -> bool:
    """Players see how an NPC looks and what it rolls, but not its sheet."""
    return viewer.is_gm or not who.npc


def sees_secrets_of(viewer: Viewer, character: CharacterSummary) -> bool:
    """Whether this is the GM, or the character's own player."""
    return viewer.is_gm or (viewer.person_id is not None and viewer.person_id == character.player_id)


def sees_field(viewer: Viewer, kind: type[Row], name: str) -> bool:
    return viewer.is_gm or name not in kind.list_marked(SECRET)


def find_order_audience(character: CharacterSummary, *, secret: bool) -> Audience:
    """The group hears a PC's open orders. Secret ones, and all of an NPC's, stay with their player and the GM."""
    return EVERYONE if character.pc and not secret else privately(character.player_id)


def find_sheet_audience(character: CharacterSummary) -> Audience:
    """Who may learn of a change to a sheet that cannot be seen from outside, such as a skill or a pocket."""
    return EVERYONE if character.pc else GM_ONLY


class Sight:
    """What the party can see now, and whom it knows of. The PCs are listed only when an answer depends on them."""

    def __init__(self, list_pcs: Callable[[], Sequence[CharacterSummary]]) -> None:
        self._list_pcs = list_pcs

    def watches(self, location_id: int | None) -> bool:
        """A body that the living have left behind watches nothing."""
        pcs = [pc for pc in self._list_pcs() if pc.in_play]
        return any(pc.location_id == location_id for pc in [pc for pc in pcs if pc.status != Status.DEAD] or pcs)

    def knows(self, character: CharacterSummary) -> bool:
        """Whether players may be shown this character's name."""
        if character.hidden or character.location_id is None:
            return False
        return character.pc or character.met or (character.in_play and self.watches(character.location_id))

    def has_never_known(self, character: CharacterSummary) -> bool:
        """Unlike one that has gone back into hiding, such a character's name could be changed unnoticed."""
        return not character.met and not self.knows(character)

    def has_in_sight(self, character: CharacterSummary) -> bool:
        return self.knows(character) and (character.pc or self.watches(character.location_id))

    def knows_location(self, location: Location) -> bool:
        """Players know the open locations, and those where a PC is."""
        return location.open or any(pc.location_id == location.id and self.knows(pc) for pc in self._list_pcs())

    def find_scene_at(self, location_id: int | None) -> Scene:
        return Scene(location_id, self.watches(location_id))

    def find_scene_around(self, *characters: CharacterSummary) -> Scene:
        """The scene of the first who is in sight. PCs are tried first, since that needs no look at the others."""
        seen = next(filter(self.has_in_sight, sorted(characters, key=lambda each: not each.pc)), None)
        return Scene((seen or characters[0]).location_id, in_sight=seen is not None) if characters else Scene()
