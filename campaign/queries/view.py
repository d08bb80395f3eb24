"""A game as one viewer may know it: its characters, places and things, and the names that they go by."""

from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from campaign.rules.common.events import Event
from campaign.rules.common.game_state import AnyState
from campaign.rules.common.requests import list_waiting
from campaign.rules.common.rows import SECRET, Character, CharacterSummary, Item, Location, Row, Status
from campaign.rules.common.visibility import Emitted, Sight, Viewer, sees, sees_field, sees_secrets_of

R = TypeVar("R", bound=Row)


class View:
    """Make a new one after the game has changed."""

    def __init__(self, state: AnyState, viewer: Viewer) -> None:
        self.state = state
        self.viewer = viewer

    def knows(self, character: CharacterSummary) -> bool:
        """Whether the viewer may be shown this character's name."""
        return sees_secrets_of(self.viewer, character) or self.state.sight.knows(character)

    def has_in_sight(self, character: CharacterSummary) -> bool:
        """Whether the viewer may be shown how this character is now."""
        return sees_secrets_of(self.viewer, character) or self.state.sight.has_in_sight(character)

    def sees_sheet(self, character: CharacterSummary) -> bool:
        return sees_secrets_of(self.viewer, character) or (character.pc and self.knows(character))

    def watches(self, location: Location) -> bool:
        return self.viewer.is_gm or self.state.sight.watches(location.id)

    def is_in_hiding(self, character: CharacterSummary) -> bool:
        """Whether to mark this character as hidden, which only a viewer who knows of it can be told."""
        return character.hidden and self.knows(character)

    @cached_property
    def roster(self) -> dict[int, CharacterSummary]:
        """The characters that the viewer knows of, by id. It loads no sheets."""
        everyone = self.state.roster()
        pcs = [each for each in everyone if each.pc]
        sight = Sight(lambda: pcs)
        return {each.id: each for each in everyone if sees_secrets_of(self.viewer, each) or sight.knows(each)}

    def list_hiding(self) -> list[CharacterSummary]:
        """Those who are placed and could be revealed."""
        return [each for each in self.roster.values() if self.is_in_hiding(each) and each.location_id]

    def list_pcs(self) -> list[Character]:
        return [pc for pc in self.state.pcs() if self.knows(pc)]

    def list_unclaimed(self) -> list[Character]:
        return [pc for pc in self.list_pcs() if pc.player_id is None and pc.status != Status.DEAD]

    def list_present(self, location: Location) -> list[Character]:
        if self.viewer.is_gm:
            return self.state.characters(location_id=location.id)
        return self.state.present(location.id) if self.watches(location) else []

    @cached_property
    def _carried_ids(self) -> set[int]:
        return {holding.item_id for pc in self.list_pcs() for holding in pc.inventory}

    def knows_location(self, location: Location) -> bool:
        return self.viewer.is_gm or self.state.sight.knows_location(location)

    def knows_item(self, item: Item) -> bool:
        """Of the catalogue, players know what a PC carries."""
        return self.viewer.is_gm or item.id in self._carried_ids

    def list_waiting(self) -> list[Event]:
        """The requests and challenges that wait for an answer."""
        waiting = [Emitted(event, scene=self.state.find_scene(event)) for event in list_waiting(self.state)]
        return [each.event for each in waiting if sees(self.viewer, each)]

    def list_claims(self) -> list[Event]:
        return self.state.system.list_claims(self.state, self.viewer)

    def redact(self, row: R) -> R:
        """A shallow copy of a row, in which the fields that the viewer may not see are empty."""
        unseen = [name for name in row.list_marked(SECRET) if not sees_field(self.viewer, type(row), name)]
        return replace(row, **{name: type(getattr(row, name))() for name in unseen})
