"""Undos and the GM's edits, and journal entries as they are read afterwards."""

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils import translation
from markupsafe import Markup

from campaign.language import Phrase, Voice, clip, join_lines, to_line
from campaign.models import Entry
from campaign.narration.telling import Context, narrate, narrates, tell
from campaign.narration.terms import show_party, spell_effect
from campaign.rules.common.clockwork import Edited, Revision, Undone
from campaign.rules.common.events import Event, Unreadable
from campaign.rules.common.stored_events import load_event
from campaign.rules.common.visibility import Viewer, list_seen, sees_note

_LONGEST_VALUE = 60
_UNLABELLED = {"essence": Phrase("эссенция", "essence"), "materials": Phrase("материалы", "materials")}


def read_entry(entry: Entry, viewer: Viewer) -> tuple[list[Event], str]:
    """The events that a viewer may see, and the description if they may see that."""
    emitted = entry.load_events()
    return [each.event for each in list_seen(viewer, emitted)], entry.note if sees_note(viewer, emitted) else ""


def tell_entry(entry: Entry, voice: Voice, *, numbered: bool = True, folded: bool = True) -> Markup | None:
    events, note = read_entry(entry, voice)
    message = tell(events, voice, Context(entry.number if numbered else None, note, detail=folded))
    if message:
        return message.text
    return voice("⚙️ Служебное изменение", "⚙️ A change made by the bot") if voice.is_gm else None


@narrates(Unreadable)
def _(event: Unreadable, voice: Voice) -> Markup:
    return voice(
        "❔ Событие, которого эта версия Привала не читает ({kind})",
        "❔ An event that this version of Prival cannot read ({kind})",
        kind=event.stored_kind,
    )


@narrates(Undone)
def _(event: Undone, voice: Voice) -> Markup:
    told = [narrate(load_event(payload), voice).text for payload in event.recap]
    recap = [Markup("<s>{}</s>").format(to_line(text, 200)) for text in told if text]
    heading = voice("↩️ Отменена запись #{n}", "↩️ Entry #{n} is undone", n=event.number)
    turn = voice("Снова идёт ход {n}.", "It is turn {n} again.", n=event.turn) if event.turn else None
    return join_lines([heading, *recap, turn, *show_party(event.party, voice)])


def _show_value(value: str, voice: Voice) -> str:
    words = {"": "—", "True": voice.label("да", "yes"), "False": voice.label("нет", "no")}
    return words.get(value) or clip(value, _LONGEST_VALUE)


def _show_revision(table: str, revision: Revision, voice: Voice) -> str:
    try:
        field = apps.get_model("campaign", table)._meta.get_field(revision.field)
    except (LookupError, FieldDoesNotExist):
        return f"{revision.field} {_show_value(revision.before, voice)} → {_show_value(revision.after, voice)}"
    label = _UNLABELLED.get(revision.field)
    labels = {str(key): str(label) for key, label in getattr(field, "choices", None) or ()}
    before, after = (labels.get(each) or _show_value(each, voice) for each in (revision.before, revision.after))
    return (
        f"{label.text(voice.language) if label else getattr(field, 'verbose_name', revision.field)} {before} → {after}"
    )


def _name_table(table: str) -> str:
    try:
        return str(apps.get_model("campaign", table)._meta.verbose_name)
    except LookupError:
        return table


@narrates(Edited)
def _(event: Edited, voice: Voice) -> Markup:
    with translation.override(voice.language):
        kind = _name_table(event.table)
        revisions = [_show_revision(event.table, revision, voice) for revision in event.revisions]
    name = spell_effect(event.name, voice.language) if event.table in ("effect", "threshold") else event.name
    name = f"{event.owner} · {name}" if event.owner else name
    if event.how == "changed":
        return Markup("✏️ {}: {}").format(name, "; ".join(revisions))
    return Markup("{} {} ({})").format("➕" if event.how == "created" else "➖", name, kind)
