"""The pinned turn card."""

from collections.abc import Sequence
from hashlib import blake2s

from campaign.actions import outbox
from campaign.actions.session import Session
from campaign.actions.shelves import get_shelf
from campaign.narration.card import Mention, show_card
from campaign.rules.common.state import Character

# How the key of every card's message begins.
CARD = "card:"


def name_card(campaign_id: int) -> str:
    return f"{CARD}{campaign_id}"


def refresh(session: Session) -> None:
    """Send and pin the card, or edit it if it now reads differently."""
    campaign, home = session.campaign, session.home
    if home is None:
        return
    message = show_card(session.table, campaign.title, campaign.deadline, session.now, session.voice)
    digest = blake2s(message.text.encode(), digest_size=16).hexdigest()
    key = name_card(campaign.id)
    if not campaign.card_digest:
        outbox.send(home, message, campaign_id=campaign.id, key=key)
        outbox.pin(home, key, campaign_id=campaign.id)
    elif digest != campaign.card_digest:
        outbox.edit(home, key, message, campaign_id=campaign.id)
    session.tally(card_digest=digest)


def list_mentions(characters: Sequence[Character]) -> list[Mention]:
    ids = tuple({each.player_id for each in characters if each.player_id})
    players = {row["id"]: row for row in get_shelf("person").read({"id": ids}, ["id", "telegram_id", "username"])}
    return [
        Mention(each.name, players[each.player_id]["telegram_id"], players[each.player_id]["username"])
        for each in characters
        if each.player_id
    ]
