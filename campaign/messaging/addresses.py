"""Where a message goes."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.models import Campaign


@dataclass(frozen=True)
class Address:
    """A chat, or one topic of it. As in Telegram, a person's own id names the private chat with them."""

    transport: str
    chat_id: int
    thread_id: int | None = None

    @property
    def private(self) -> bool:
        return self.chat_id > 0


class Manner(StrEnum):
    """How a message for one member of a group may reach them."""

    # Ephemerally if that can be, and otherwise in the open.
    ASIDE = "aside"
    # Never ephemerally: those do not seem to reach this person.
    PLAIN = "plain"
    # Ephemerally or in the private chat, and never in the open.
    SECRET = "secret"


@dataclass(frozen=True)
class Receiver:
    """One who has `started` the bot can be written to in private when the group is busy."""

    id: int
    started: bool = False
    manner: Manner = Manner.ASIDE


@dataclass(frozen=True)
class Origin:
    """Where a command came from: the message to reply to, or the key of the menu that its answer replaces.

    With a `receiver`, what concerns its sender alone is kept out of the group's way.
    """

    address: Address
    reply_to: int | None = None
    edits: str = ""
    receiver: Receiver | None = None


def find_home(campaign: Campaign) -> Address | None:
    """The chat or topic where a campaign is played, if it has one."""
    return None if campaign.chat_id is None else Address(campaign.transport, campaign.chat_id, campaign.thread_id)
