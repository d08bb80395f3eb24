"""Telegram accounts, and the campaigns that each belongs to."""

import re

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Character, Person
from campaign.rules.refusal import Refusal
from campaign.storage.sql import get_sql_table

_USERNAME = re.compile(r"@?([^\W\d][\w.-]{0,63})")
_COLUMNS = ("id", "telegram_id", "username", "name", "language", "started", "user_id", "current_id")


def meet(telegram_id: int, username: str, name: str, language: str) -> Person:
    """The person behind an update. A username that a GM wrote down is bound to this id at first sight."""
    seen = {"username": username.lower()[:64], "name": name[:130], "language": language}
    rows = get_sql_table("person").read({"telegram_id": telegram_id}, _COLUMNS)
    person = Person.from_db("default", _COLUMNS, list(rows[0].values())) if rows else None
    if person and all(getattr(person, key) == value for key, value in seen.items()):
        return person
    namesakes = Person.objects.filter(username=seen["username"]).exclude(username="").exclude(telegram_id=telegram_id)
    awaited = namesakes.filter(telegram_id=None).first()
    if person is None and awaited:
        person, awaited = awaited, None
    person = person or Person.objects.get_or_create(telegram_id=telegram_id)[0]
    vars(person).update(seen, telegram_id=telegram_id)
    person.save(update_fields=[*seen, "telegram_id"])
    if awaited:
        _merge(awaited, person)
    # Telegram gives a username to one account at a time.
    namesakes.exclude(telegram_id=None).update(username="")
    return person


def find_or_await(written: str) -> Person:
    """The person with this Telegram id or username, who need not have been seen yet."""
    if re.fullmatch(r"[0-9]{1,18}", written) and int(written):
        return Person.objects.get_or_create(telegram_id=int(written))[0]
    found = _USERNAME.fullmatch(written)
    if not found:
        raise Refusal("bad_person", text=written[:64])
    username = found[1].lower()
    return Person.objects.filter(username=username).first() or Person.objects.create(username=username)


def list_campaigns(person: Person, transport: str) -> QuerySet[Campaign]:
    mastered = Campaign.gms.through.objects.filter(person=person).values("campaign_id")
    played = Character.objects.filter(player=person).values("campaign_id")
    return Campaign.objects.filter(Q(id__in=mastered) | Q(id__in=played), transport=transport).order_by("id")


def _merge(awaited: Person, person: Person) -> None:
    Character.objects.filter(player=awaited).update(player=person)
    Campaign.objects.filter(owner=awaited).update(owner=person)
    person.mastered.add(*awaited.mastered.all())
    # The row stays, with no name, because the journal may put it back on a sheet.
    Person.objects.filter(id=awaited.id).update(username="")
