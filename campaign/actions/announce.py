"""Sending an action's events to the group, and to the private chats of those who may see more."""

from collections.abc import Sequence

from campaign.actions import outbox
from campaign.actions.address import Address, Origin
from campaign.actions.session import Session
from campaign.actions.shelves import get_shelf
from campaign.language import Phrase, Voice
from campaign.narration.messages import Message
from campaign.narration.reach import make_private_button
from campaign.narration.telling import Context, tell
from campaign.rules.common.visibility import GROUP, Emitted, Viewer, list_seen, sees, sees_note

# Under the reply to a private command, which its sender may have taken for a secret.
_TOLD = Phrase("📣 Это видит и группа.", "📣 The group was told this too.")
_PARTLY_TOLD = Phrase("📣 Группа видит только открытую часть.", "📣 The group was told only the open part.")


def announce(session: Session, number: int) -> None:
    origin, home = session.origin, session.home
    events = [each for each in session.events if not each.aside] or session.events
    public = list_seen(GROUP, events)
    here = origin if origin and not origin.address.private else None
    answered = bool(here and _deliver(session, number, public, here, GROUP, with_note=False))
    elsewhere = here is not None and home != here.address and any(each.event.ANNOUNCED for each in public)
    group_told = False
    if home and (not here or elsewhere):
        group_told = _deliver(session, number, [each for each in public if not each.quiet], Origin(home), GROUP)
    if (here or not origin) and len(public) == len(events):
        return

    me = session.person.id if session.person else None
    people = session.gm_ids | {person for each in events for person in each.audience.people} | ({me} if me else set())
    for person in get_shelf("person").read({"id": tuple(people)}, ["id", "telegram_id"]):
        if person["telegram_id"] is None:
            continue
        viewer = Viewer(person_id=person["id"], is_gm=person["id"] in session.gm_ids)
        seen = list_seen(viewer, events)
        unheard = [each for each in seen if not sees(GROUP, each)]
        private = Origin(Address(session.campaign.transport, person["telegram_id"]))
        if person["id"] != me:
            wanted = [each for each in unheard if not each.quiet or person["id"] in each.audience.people]
            _deliver(session, number, wanted, private, viewer)
        elif here:
            if _deliver(session, number, unheard, private, viewer, with_note=False) and not answered:
                point_to_private(here, session.voice, session.campaign.id)
        elif origin:
            footer = (_PARTLY_TOLD if unheard else _TOLD) if group_told else None
            _deliver(session, number, seen, origin, viewer, with_note=False, footer=footer)


def answer(origin: Origin, message: Message, campaign_id: int | None, knock: Address | None = None) -> None:
    """Reply to a command, in place of its menu if it had one."""
    if origin.edits:
        outbox.edit(origin.address, origin.edits, message, campaign_id=campaign_id)
    else:
        outbox.send(origin.address, message, campaign_id=campaign_id, reply_to=origin.reply_to, knock=knock)


def point_to_private(origin: Origin, voice: Voice, campaign_id: int | None, bot_username: str = "") -> None:
    buttons = [[make_private_button(bot_username, voice)]] if bot_username else []
    text = voice("✉️ Ответ — в личных сообщениях.", "✉️ The answer is in your private chat.")
    answer(origin, Message(text, buttons), campaign_id)


def _deliver(
    session: Session,
    number: int,
    events: Sequence[Emitted],
    to: Origin,
    viewer: Viewer,
    *,
    with_note: bool = True,
    footer: Phrase | None = None,
) -> bool:
    """Returns whether there was anything to say."""
    campaign = session.campaign
    context = Context(
        number=number,
        note=session.note if with_note and sees_note(viewer, session.events) else "",
        title=campaign.title if to.address.private and to is not session.origin else "",
        deadline=campaign.deadline,
        timezone=campaign.timezone,
        footer=footer,
    )
    message = tell([each.event for each in events], Voice(campaign.language, **vars(viewer)), context)
    if message:
        answer(to, message, campaign.id, knock=session.home)
    return message is not None
