"""The pinned turn card."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import blake2s

from campaign.language import Reader
from campaign.messaging import outbox
from campaign.messaging.addresses import Address
from campaign.models import Campaign
from campaign.narration.card import Mention, show_card
from campaign.rules.common.game_state import GameState
from campaign.rules.common.rows import Character
from campaign.storage.sql import get_sql_table

# How the key of every card's message begins.
CARD = "card:"


def name_card(campaign_id: int) -> str:
    return f"{CARD}{campaign_id}"


def refresh(campaign: Campaign, home: Address, state: GameState, now: datetime) -> str:
    """Send and pin the card, or edit it if it now reads differently. Returns the campaign's new `card_digest`."""
    message = show_card(state, campaign.title, campaign.deadline, now, Reader(campaign.language), pinned=True)
    digest = blake2s(message.text.encode(), digest_size=16).hexdigest()
    key = name_card(campaign.id)
    if not campaign.card_digest:
        outbox.send(home, message, campaign_id=campaign.id, key=key)
        outbox.pin(home, key, campaign_id=campaign.id)
    elif digest != campaign.card_digest:
        outbox.edit(home, key, message, campaign_id=campaign.id, receiver=outbox.NOBODY)
    return digest


def list_mentions(characters: Sequence[Character]) -> list[Mention]:
    ids = tuple({each.player_id for each in characters if each.player_id})
    players = {row["id"]: row for row in get_sql_table("person").read({"id": ids}, ["id", "telegram_id", "username"])}
    return [
        Mention(each.name, players[each.player_id]["telegram_id"], players[each.player_id]["username"])
        for each in characters
        if each.player_id
    ]
