"""Seeded random campaigns, and checks that must hold of any game."""

from django.db import transaction

from campaign.actions.chance import ScriptedDice
from campaign.actions.session import Moment
from campaign.files.document import read_document
from campaign.files.exporting import describe_campaign, write_yaml
from campaign.files.importing import import_campaign
from campaign.language import LANGUAGES, Voice
from campaign.narration.common.journal import tell_entry
from telegram_bot.delivery.splitting import split
from tests.playing import Game
from tests.rules.d20.arena import ITEMS
from tests.services.telegram_rules import read_text

PCS, NPCS = {"Ann": "anna", "Bob": "boris", "Cid": "cid"}, ["Ogre", "Imp", "Hag"]
SKILLS = ["Fists", "Verse", "Bones", "Sword"]


def build(system, rng):
    characters = [{"name": name, "location": "Pit", "psyche": 60} for name in (*PCS, *NPCS)]
    for each in characters:
        each.update({"player": PCS[each["name"]]} if each["name"] in PCS else {"horror": "1d6"})
        if system == "risus":
            each.update({"skills": {name: rng.randint(1, 6) for name in SKILLS}, "racial": "Bones", "form": "Bones"})
            each.update({"items": rng.sample(["Blade", "Club"], rng.randint(0, 2)), "essence": {"basic": 3}})
        else:
            each.update({"hp": rng.choice([20, 100, 900]), "items": {item["name"]: 2 for item in rng.sample(ITEMS, 8)}})
            each["stats"] = {name: rng.randint(-3, 3) for name in ("strength", "agility", "perception", "luck")}
            if each["name"] in NPCS:
                each.update({"orders": ["attack any"], "traits": rng.sample(["mindless", "undead"], rng.randint(0, 2))})
    tools = [
        {"name": "Blade", "skill": "Sword", "dice": 1, "required": True},
        {"name": "Club", "skill": "Fists", "dice": 2},
    ]
    document = {
        "system": system,
        "language": rng.choice(LANGUAGES),
        "locations": [{"name": "Pit", "drain": "1d4", "open": True}, {"name": "Hall", "open": True}],
        "items": tools if system == "risus" else ITEMS,
        "characters": characters,
    }
    if system == "risus":
        document["settings"] = {"exchanges_per_turn": rng.choice([0, 0, 2])}
        document["evolutions"] = [{"from": "Bones", "to": "Knight", "essence": {"basic": 4}, "materials": {"Club": 1}}]
    return Game(write_yaml(document), seed=rng.random())


def check_round_trip(game):
    with transaction.atomic():
        original = game.export()
        copy = import_campaign(read_document(write_yaml(original)), None, Moment(game.now, ScriptedDice())).campaign
        assert describe_campaign(copy.id) == original
        transaction.set_rollback(True)


def check_markup(html):
    for part in split(str(html)):
        read_text(part, "HTML")


def check_words(game):
    for entry in game.campaign.entries.all():
        for voice in (Voice(language, is_gm=is_gm) for language in LANGUAGES for is_gm in (False, True)):
            if told := tell_entry(entry, voice):
                check_markup(told)
