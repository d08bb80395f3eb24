"""Seeded random campaigns, and checks that must hold of any game."""

from django.db import transaction

from campaign.actions.dice_sources import ScriptedDice
from campaign.actions.session import Moment
from campaign.files.document import read_document
from campaign.files.exporting import describe_campaign, write_yaml
from campaign.files.importing import import_campaign
from campaign.language import LANGUAGES, Reader
from campaign.narration.journal import tell_entry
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


def invent_order(rng, state):
    target, item = rng.choice([*PCS, *NPCS]), rng.choice([*state["items"], "Knife"])
    option = rng.choice(
        ["", "", ", head", ", arm", ", leg", ", chaotic", ", running", ", pointblank", ", shots 2", ", +5"]
    )
    return rng.choice(
        [f"attack {target}{option}"] * 6
        + [f"throw {item}, {target}", f"switch {item}", f"use {item}, {target}", f"aim {target}", "dodge, throwback"]
        + [f"block, {rng.choice(['disarm', 'knockdown', 'stun', 'counter'])}", "move Hall", "other hum"]
        + ["reload", "unjam", "windup", "sprint", "prone", "stand", "cover"]
    )


def invent(system, rng, state):
    """Who says what."""
    me, other = rng.choice([*PCS, *PCS, *NPCS]), rng.choice([*PCS, *NPCS])
    skill, wild, item = (
        rng.choice(SKILLS),
        rng.choice(["", "", "", ", wild"]),
        rng.choice([*state[me]["items"], "Club"]),
    )
    rulings = [
        *["/endturn"] * (9 if system == "d20" else 2),
        *["/approve"] * 4,
        *("/deny", "/rest", "/rest now", "/rest now, Pit", f"/status {other}, active", f"/status {other}, dead"),
        *(
            f"/go Hall, {other}",
            f"/go Pit, {other}",
            "/go Pit",
            f"/psy {other}, -2d10",
            f"/bench {me}",
            f"/bench {me}, off",
        ),
        *(
            f"/effect {other}, Hex, -1, psy -2, 2 turns",
            f"/set {other}, {skill}, -1",
            f"/give {me}, {item}, -1",
            "/spawn Imp",
        ),
        *(
            ("/endfight", f"/offer {me}, {skill}", "/take")
            if system == "risus"
            else (f"/resolve {other}", f"/hp {other}, -9, fire")
        ),
    ]
    if rng.random() < 0.3:
        return "gm", rng.choice(rulings)
    moves = [f"/give {other}, {item}", f"/drop {item}", "/loot", "/go Hall", "/ready", "/away 1"]
    if system == "risus":
        moves += [f"/fight {other}, {skill}{wild}", f"/fight {other}", f"/team {skill}, {other}{wild}"] * 5
        moves += [f"/team {skill}{wild}", "/shield", "/take"] * 3 + ["/disband", "/dropout", "/evolve Knight"]
        moves += [f"/train {skill}", "/learn Howl", f"/donate {skill}, Howl", f"/absorb {other}", f"/check {skill}"]
    else:
        moves += [f"/do {invent_order(rng, state[me])}" for _ in range(30)] + ["/do cancel", "/do again"]
    return (PCS[me], rng.choice(moves)) if me in PCS else ("gm", f"/as {me}: {rng.choice(moves)}")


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
        for reader in (Reader(language, is_gm=is_gm) for language in LANGUAGES for is_gm in (False, True)):
            if told := tell_entry(entry, reader):
                check_markup(told)
