"""Private word to a campaign's GMs, about running it."""

from campaign.messaging import outbox
from campaign.messaging.addresses import Address
from campaign.models import Campaign
from campaign.narration.messages import Message


def tell_gms(campaign: Campaign, message: Message, key: str = "") -> None:
    for telegram_id in campaign.gms.values_list("telegram_id", flat=True):
        if telegram_id is not None:
            outbox.send(Address(campaign.transport, telegram_id), message, campaign_id=campaign.id, key=key)
