"""Sending an action's events to the group, and to the private chats of those who may see more."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.language import Phrase, Reader
from campaign.messaging import outbox
from campaign.messaging.addresses import Address, Origin, find_home
from campaign.models import Campaign
from campaign.narration.chat_access import make_private_button
from campaign.narration.event_messages import MessageContext, tell
from campaign.narration.messages import Message
from campaign.rules.common.visibility import GROUP, Emitted, Viewer, list_seen, sees, sees_note
from campaign.storage.named_queries import read_gm_ids
from campaign.storage.sql import get_sql_table

# Under the reply to a private command, which its sender may have taken for a secret.
_TOLD = Phrase("📣 Это видит и группа.", "📣 The group was told this too.")
_PARTLY_TOLD = Phrase("📣 Группа видит только открытую часть.", "📣 The group was told only the open part.")


@dataclass(frozen=True)
class Announcement:
    """One journal entry. With no `origin` it came from the desk or the clock, and there is no command to answer."""

    campaign: Campaign
    number: int
    events: Sequence[Emitted]
    note: str
    origin: Origin | None
    actor_id: int | None

    def send(self) -> None:
        origin, home = self.origin, find_home(self.campaign)
        events = [each for each in self.events if not each.aside] or self.events
        public = list_seen(GROUP, events)
        in_group = origin if origin and not origin.address.private else None
        answered = bool(in_group and self._deliver(public, in_group, GROUP, with_note=False))
        elsewhere = in_group and home != in_group.address and any(each.event.ANNOUNCED for each in public)
        home_told = False
        if home and (not in_group or elsewhere):
            home_told = self._deliver([each for each in public if not each.quiet], Origin(home), GROUP)
        if len(public) < len(events) or (origin and not in_group):
            for viewer, address in self._list_private_readers(events):
                seen = list_seen(viewer, events)
                unheard = [each for each in seen if not sees(GROUP, each)]
                if viewer.person_id != self.actor_id:
                    wanted = [each for each in unheard if not each.quiet or viewer.person_id in each.audience.people]
                    self._deliver(wanted, Origin(address), viewer)
                elif in_group:
                    if self._deliver(unheard, Origin(address), viewer, with_note=False) and not answered:
                        point_to_private(in_group, Reader(self.campaign.language), self.campaign.id)
                elif origin:
                    footer = (_PARTLY_TOLD if unheard else _TOLD) if home_told else None
                    self._deliver(seen, origin, viewer, with_note=False, footer=footer)

    def _list_private_readers(self, events: Sequence[Emitted]) -> list[tuple[Viewer, Address]]:
        gm_ids = read_gm_ids(self.campaign.id)
        ids = {*gm_ids, self.actor_id, *(person for each in events for person in each.audience.people)} - {None}
        return [
            (
                Viewer(person_id=row["id"], is_gm=row["id"] in gm_ids),
                Address(self.campaign.transport, row["telegram_id"]),
            )
            for row in get_sql_table("person").read({"id": tuple(ids)}, ["id", "telegram_id"])
            if row["telegram_id"] is not None
        ]

    def _deliver(
        self,
        events: Sequence[Emitted],
        to: Origin,
        viewer: Viewer,
        *,
        with_note: bool = True,
        footer: Phrase | None = None,
    ) -> bool:
        """Returns whether there was anything to say."""
        campaign = self.campaign
        context = MessageContext(
            number=self.number,
            note=self.note if with_note and sees_note(viewer, self.events) else "",
            title=campaign.title if to.address.private and to is not self.origin else "",
            deadline=campaign.deadline,
            timezone=campaign.timezone,
            footer=footer,
        )
        message = tell([each.event for each in events], Reader(campaign.language, **vars(viewer)), context)
        if message:
            answer(to, message, campaign.id, notify_in=find_home(campaign))
        return message is not None


def answer(origin: Origin, message: Message, campaign_id: int | None, notify_in: Address | None = None) -> None:
    """Reply to a command, in place of its menu if it had one."""
    if origin.edits:
        outbox.edit(origin.address, origin.edits, message, campaign_id=campaign_id)
    else:
        outbox.send(origin.address, message, campaign_id=campaign_id, reply_to=origin.reply_to, notify_in=notify_in)


def point_to_private(origin: Origin, reader: Reader, campaign_id: int | None, bot_username: str = "") -> None:
    buttons = [[make_private_button(bot_username, reader)]] if bot_username else []
    text = reader("✉️ Ответ — в личных сообщениях.", "✉️ The answer is in your private chat.")
    answer(origin, Message(text, buttons), campaign_id)
