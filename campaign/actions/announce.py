"""Who is told what, and where. Secrets are filtered here and in `narration.telling`, by each event's audience."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaign.actions import outbox
from campaign.actions.address import Address, Origin
from campaign.actions.session import Session
from campaign.actions.shelves import get_shelf
from campaign.language import Voice
from campaign.narration.messages import Message
from campaign.narration.reach import make_private_button
from campaign.narration.telling import Context, tell
from campaign.rules.common.events import Emitted


def announce(session: Session, number: int) -> None:
    origin, home = session.origin, session.home
    events = [each for each in session.events if not each.aside] or session.events
    here = origin if origin and not origin.address.private else None
    note = session.note if events and events[0].audience.group else ""
    public = [each for each in events if each.audience.group]
    answered = bool(here and _deliver(session, number, public, here))
    elsewhere = here is not None and home != here.address and any(each.event.ANNOUNCED for each in public)
    if home and not session.silent and (not here or elsewhere):
        _deliver(session, number, [each for each in public if not each.quiet], Origin(home), note=note)
    if (here or not origin) and len(public) == len(events):
        return
    me = session.person.id if session.person else None
    readers = session.gm_ids | {reader for each in events for reader in each.audience.people} | ({me} if me else set())
    for reader in get_shelf("person").read({"id": tuple(readers)}, ["id", "telegram_id"]):
        is_me, is_gm = reader["id"] == me, reader["id"] in session.gm_ids
        sees = _make_filter(reader["id"], is_gm=is_gm, is_me=is_me, with_public=is_me and not here and bool(origin))
        if reader["telegram_id"] is None or not (mine := [each for each in events if sees(each)]):
            continue
        if origin and is_me and not here:
            _deliver(session, number, mine, origin, secrets=is_gm)
        elif (origin or not is_me) and not session.silent:
            address = Address(session.campaign.transport, reader["telegram_id"])
            sent = _deliver(session, number, mine, Origin(address), secrets=is_gm, note="" if is_me else session.note)
            if here and is_me and sent and not answered:
                point_to_private(here, session.voice, session.campaign.id)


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


def _make_filter(reader: int, *, is_gm: bool, is_me: bool, with_public: bool) -> Callable[[Emitted], bool]:
    def sees(emitted: Emitted) -> bool:
        if emitted.audience.group:
            return with_public
        return (is_gm or reader in emitted.audience.people) and (is_me or not emitted.quiet)

    return sees


def _deliver(
    session: Session, number: int, events: Sequence[Emitted], to: Origin, *, secrets: bool = False, note: str = ""
) -> bool:
    campaign = session.campaign
    context = Context(number=number, note=note, deadline=campaign.deadline, timezone=campaign.timezone)
    if to.address.private and to is not session.origin:
        context = replace(context, title=campaign.title)
    message = tell([each.event for each in events], Voice(campaign.language, secrets), context)
    if message:
        answer(to, message, campaign.id, knock=session.home)
    return message is not None
