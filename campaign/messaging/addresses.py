"""Where a message goes."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Origin:
    """Where a command came from: the message to reply to, or the key of the menu that its answer replaces."""

    address: Address
    reply_to: int | None = None
    edits: str = ""


def find_home(campaign: Campaign) -> Address | None:
    """The chat or topic where a campaign is played, if it has one."""
    return None if campaign.chat_id is None else Address(campaign.transport, campaign.chat_id, campaign.thread_id)
