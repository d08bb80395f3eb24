"""Requests that wait for the GM's approval."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

from campaign.rules.common.events import Event, Who
from campaign.rules.common.game_state import AnyTable, Table
from campaign.rules.common.rows import Row
from campaign.rules.common.stored_events import Payload, dump_event, index_kinds, load_event
from campaign.rules.common.visibility import EVERYONE, Audience
from campaign.rules.refusal import Refusal

MOST_REQUESTS = 20


@dataclass(frozen=True)
class Petition(Event, ABC):
    """What a player asks for. It is narrated like any event, when it is filed and wherever it is listed."""

    # Whether it is dropped, unanswered, at the turn's end.
    LAPSES: ClassVar[bool] = False

    who: Who

    def check(self, table: AnyTable) -> None:
        """Refuse what could not be granted now."""

    @abstractmethod
    def grant(self, table: AnyTable) -> None:
        """Check everything again, since the game has moved on, and then do it."""

    def decline(self, table: AnyTable) -> None:
        """Clear whatever was set aside for it, when it is denied."""

    def lapse(self, table: AnyTable) -> None:
        self.decline(table)


@dataclass(eq=False, kw_only=True)
class Request(Row):
    TABLE = "request"

    character_id: int
    turn: int
    payload: dict[str, Any] = field(default_factory=dict)


def load_petition(table: Table, payload: Payload) -> Petition:
    event = load_event(payload, index_kinds(table.system.petitions))
    if not isinstance(event, Petition):
        raise TypeError(f"{payload['kind']} is no request of this game")
    return event


@dataclass(frozen=True)
class ApprovalAwaited(Event):
    KIND = "ApprovalAwaited"
    CHRONICLED = False
    request: int
    who: Who


@dataclass(frozen=True)
class RequestAnswered(Event):
    """`answer` is approved, denied or lapsed."""

    KIND = "RequestAnswered"

    who: Who
    answer: str


def file_request(table: Table, petition: Petition, audience: Audience = EVERYONE) -> Request:
    waiting = table.select(Request, character_id=petition.who.id)
    if any(load_petition(table, request.payload) == petition for request in waiting):
        raise Refusal("already_asked")
    if len(waiting) >= MOST_REQUESTS:
        raise Refusal("too_many_requests", most=MOST_REQUESTS)
    request = table.add(Request(character_id=petition.who.id, turn=table.frame.turn, payload=dump_event(petition)))
    table.emit(petition, audience)
    table.emit(ApprovalAwaited(request.id, petition.who), audience)
    return request


def submit(table: Table, petition: Petition, *, trusted: bool) -> None:
    """The GM needs nobody's approval."""
    if trusted:
        petition.grant(table)
    else:
        petition.check(table)
        file_request(table, petition)


def answer_request(table: Table, request: Request, answer: str) -> None:
    petition = load_petition(table, request.payload)
    table.remove(request)
    table.emit(RequestAnswered(table.who(table.character(request.character_id)), answer))
    if answer == "approved":
        petition.grant(table)
    elif answer == "lapsed":
        petition.lapse(table)
    else:
        petition.decline(table)


def list_waiting(table: Table) -> list[Event]:
    """All that waits for an answer, as events that can be narrated with their buttons."""
    asked: list[Event] = []
    for request in table.select(Request):
        petition = load_petition(table, request.payload)
        asked += [petition, ApprovalAwaited(request.id, petition.who)]
    return [*asked, *table.system.list_waiting(table)]


def lapse_requests(table: Table) -> None:
    for request in table.select(Request):
        if load_petition(table, request.payload).LAPSES:
            answer_request(table, request, "lapsed")
