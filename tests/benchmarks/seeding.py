"""Campaigns in bulk. These run inside an installation."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.models import Campaign, Character, Location, Person, Threshold
from campaign.rules.common.effects import DEFAULT_THRESHOLDS

FIRST_PLAYER = 1001


@transaction.atomic
def seed(first_chat, count, due):
    """Campaigns of 6 PCs and a dice drain, in chats counted down from `first_chat`. Every fifth has a rest called."""
    players = [Person.objects.get_or_create(telegram_id=FIRST_PLAYER + n + 10**6 * bool(n or due))[0] for n in range(6)]
    deadline = timezone.now() + timedelta(days=-1 if due else 1)
    clock = {"deadline": deadline, "wake_at": deadline, "card_digest": "sent"}
    campaigns = Campaign.objects.bulk_create(
        Campaign(title="Bench", system="d20", chat_id=first_chat - n, rest_called=n % 5 == 0, **clock)
        for n in range(count)
    )
    places = Location.objects.bulk_create(Location(campaign=each, name="Морг", drain="1d6") for each in campaigns)
    Threshold.objects.bulk_create(
        Threshold(campaign=each, name=name, percent=percent, modifier=modifier)
        for each in campaigns
        for name, percent, modifier in DEFAULT_THRESHOLDS
    )
    sheet = {"pc": True, "hp": 60, "max_hp": 100, "psyche": 80, "max_psyche": 100}
    for start in range(0, count, 500):
        Character.objects.bulk_create(
            Character(campaign_id=place.campaign_id, location=place, name=f"Герой {n}", player=player, **sheet)
            for place in places[start : start + 500]
            for n, player in enumerate(players)
        )
