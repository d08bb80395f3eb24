"""From events to one message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from markupsafe import Markup

from campaign.language import Phrase, Voice, join_lines
from campaign.narration.messages import Button, Message, Rows, fold
from campaign.narration.times import show_time
from campaign.rules.common.events import Event

E = TypeVar("E", bound=Event)
MOST_BUTTON_ROWS = 30


@dataclass(frozen=True)
class Told:
    """`detail` is folded, together with that of the events around it. A `section` begins after the folded detail."""

    text: Markup | None = None
    detail: Sequence[Markup] = ()
    buttons: Rows = ()
    section: bool = False
    with_deadline: bool = False


@dataclass(frozen=True)
class Context:
    """What surrounds the events: the journal number, the player's description, and the campaign's title and clock."""

    number: int | None = None
    note: str = ""
    title: str = ""
    deadline: datetime | None = None
    timezone: str = "UTC"
    detail: bool = True
    footer: Phrase | None = None


Narrator = Callable[[E, Voice], Told | Markup | None]
NARRATORS: dict[type[Event], Narrator[Any]] = {}


def narrates(kind: type[E]) -> Callable[[Narrator[E]], Narrator[E]]:
    def register(narrator: Narrator[E]) -> Narrator[E]:
        NARRATORS[kind] = narrator
        return narrator

    return register


def narrate(event: Event, voice: Voice) -> Told:
    told = NARRATORS[type(event)](event, voice)
    return told if isinstance(told, Told) else Told(told)


def tell(events: Sequence[Event], voice: Voice, context: Context | None = None) -> Message | None:
    """None if there is nothing to say. The caller has left out the events that this reader may not see."""
    context = context or Context()
    lines: list[Markup] = []
    detail: list[Markup] = []
    buttons: list[Sequence[Button]] = []
    for event in events:
        told = narrate(event, voice)
        if told.section and lines:
            lines.append(fold(detail) if detail else Markup())
            detail = []
        if told.text is not None:
            lines.append(told.text)
        if told.with_deadline and context.deadline:
            deadline = show_time(context.deadline, context.timezone, voice)
            lines.append(voice("⏳ Срок: {at}", "⏳ Deadline: {at}", at=deadline))
        detail += told.detail if context.detail else ()
        buttons += told.buttons
    if not lines:
        return None
    if context.number:
        lines[-1] += Markup(" <code>#{}</code>").format(context.number)
    if detail:
        lines.append(fold(detail))
    if context.footer:
        lines.append(Markup("<i>{}</i>").format(voice.say(context.footer)))
    if context.note:
        lines.insert(0, Markup("<i>{}</i>").format(context.note))
    if context.title:
        lines.insert(0, voice("<b>«{title}»</b>", "<b>“{title}”</b>", title=context.title))
    return Message(join_lines(lines), buttons[:MOST_BUTTON_ROWS])


def make_own_button(label: str, name: str, command: str, *answers: str, once: bool = True) -> Button:
    """A button that runs a command as one character, for its player or the GM."""
    return Button(label, f"/play : {command}", (name, *answers), once=once)
