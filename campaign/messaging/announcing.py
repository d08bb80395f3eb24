"""Sending an action's events to the group, and to the private chats of those who may see more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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

# The reactions to a move that is taken, and to a post that is in the chronicle.
TAKEN, WRITTEN = "👌", "✍"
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
        personal = [each for each in public if each.event.is_personal] if in_group and in_group.receiver else []
        results = [each for each in public if not each.event.is_personal] if personal else public
        answered = bool(in_group and self._answer_in_group(in_group, results, personal))
        elsewhere = in_group and home != in_group.address and any(each.event.ANNOUNCED for each in results)
        home_told = False
        if home and (not in_group or elsewhere):
            home_told = self._deliver([each for each in results if not each.quiet], Origin(home), GROUP)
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

    def _answer_in_group(self, origin: Origin, results: Sequence[Emitted], personal: Sequence[Emitted]) -> bool:
        if any(each.event.CONFIRMS for each in (*results, *personal)):
            outbox.react(origin, TAKEN)
        told = self._deliver(results, origin, GROUP, with_note=False)
        rest = replace(origin, edits="") if told else origin
        return self._deliver(personal, rest, GROUP, with_note=False, personal=True) or told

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
        personal: bool = False,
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
        if message and personal:
            # Any of its buttons answers it, and so it makes way for what comes of that.
            buttons = [[replace(button, in_place=button.once) for button in row] for row in message.buttons]
            answer(to, replace(message, buttons=buttons), campaign.id)
        elif message:
            answer(to, replace(message, result=True), campaign.id, notify_in=find_home(campaign))
        return message is not None


def answer(origin: Origin, message: Message, campaign_id: int | None, notify_in: Address | None = None) -> None:
    """Reply to a command, in place of its menu if it had one. A result never takes the place of a personal menu."""
    receiver = None if message.result else origin.receiver
    if origin.edits and receiver == origin.receiver:
        outbox.edit(origin.address, origin.edits, message, campaign_id=campaign_id, receiver=receiver)
        return
    outbox.send(
        origin.address,
        message,
        campaign_id=campaign_id,
        reply_to=origin.reply_to,
        notify_in=notify_in,
        receiver=receiver,
    )
    if origin.edits and origin.receiver:
        outbox.remove(origin.address, origin.edits, origin.receiver, campaign_id=campaign_id)


def point_to_private(origin: Origin, reader: Reader, campaign_id: int | None, bot_username: str = "") -> None:
    buttons = [[make_private_button(bot_username, reader)]] if bot_username else []
    text = reader("✉️ Ответ — в личных сообщениях.", "✉️ The answer is in your private chat.")
    answer(origin, Message(text, buttons), campaign_id)
