"""The tables. Those of one game or topic are imported from their own modules."""

from campaign.discovery import import_all
from campaign.models.campaigns import PRACTICE, TELEGRAM, Campaign, Threshold, Turn
from campaign.models.characters import Character, Effect, Holding, Request, Skill
from campaign.models.journal import Entry
from campaign.models.keyboards import Keyboard
from campaign.models.mail import Incoming, Lease, Outgoing
from campaign.models.people import Person
from campaign.models.posts import Post, PostRevision
from campaign.models.world import Item, Location

import_all(__name__)

__all__ = [
    "PRACTICE",
    "TELEGRAM",
    "Campaign",
    "Character",
    "Effect",
    "Entry",
    "Holding",
    "Incoming",
    "Item",
    "Keyboard",
    "Lease",
    "Location",
    "Outgoing",
    "Person",
    "Post",
    "PostRevision",
    "Request",
    "Skill",
    "Threshold",
    "Turn",
]
