"""A marker lies in every secret. Players try every command and button, and none of them may find it."""

import pytest

from campaign.files.chronicle import write_chronicle
from campaign.files.exporting import write_yaml
from campaign.models import Campaign
from telegram_bot.routing.registry import PLAYER, list_commands
from tests.playing import Game, text_of

pytestmark = pytest.mark.django_db
MARKER = "zq"


def plant(system):
    sheet = {"notes": "zq note", "items": ["Zq Pouch"], "skills": {"Bite": 3, "Zqskill": 1}, "hp": 7177, "psyche": 7277}
    npc = sheet | ({"essence": {"zqessence": 7377}} if system == "risus" else {"orders": ["block, disarm"]})
    document = {
        "system": system,
        "language": "en",
        "locations": [{"name": "Pit"}, {"name": "Hall", "open": True}, {"name": "Zqvault", "description": "zq"}],
        "items": [{"name": "Zq Pouch", "description": "zq"}, {"name": "Zqsword"}, {"name": "Key"}],
        "characters": [
            {"name": "Ann", "player": "anna", "notes": "zq", "skills": {"Fists": 3}, "items": ["Key"]},
            {"name": "Bob", "player": "boris", "skills": {"Fists": 2}},
            {"name": "Rat", "location": "Pit", **npc},
            {"name": "Zqlurker", "location": "Pit", "hidden": True, "horror": 5, "description": "zq", **npc},
            {"name": "Zqfaraway", "location": "Zqvault", "description": "zq", **npc},
            {"name": "Zqtemplate", **npc},
        ],
    }
    game = Game(write_yaml(document))
    game.say("boris", "/whisper zq whisper", private=True)
    game.say("boris", "/gmroll d20 zq roll", private=True)
    game.say("boris", "/blindroll d20 zq roll", private=True)
    rulings = [
        "/whisper Bob, zq reply",
        "/spawn Zqtemplate, hidden",
        "/hp Zqlurker, -1",
        "/effect Zqfaraway, Zqhex, hp -1",
    ]
    rulings += [
        "/give Rat, Zqsword",
        "/set Rat, Zqskill, +1",
        "/as Zqlurker: /r d6 zq",
        "/as Zqfaraway: /check Bite",
        "/undo",
    ]
    rulings += [
        "/give Zqvault, Key",
        "/hp Rat, -1",
        "/psy Rat, -1",
        "/place Zqattic, drain 1",
        "/rest now, Zqvault",
        "/rest Zqvault",
    ]
    if system == "d20":
        rulings += ["/as Zqfaraway: /do other zq plot", "/orders"]
        game.say("boris", "/do other zq order\nzq description", private=True)
    for ruling in rulings:
        game.say("gm", ruling, private=True)
    for ruling in (
        "/sheet Rat",
        "/inv Rat",
        "/log",
        "/spawn",
        "/reveal",
        "/go",
        "/hp",
        "/look",
        "/party",
        "/turn",
        "/sheet Ann",
    ):
        game.say("gm", ruling)
    return game


def explore(game, messages, pressed, depth=0):
    """Press each new button that comes up, depth first."""
    for message in [each for each in messages if each["to"] in ("group", "anna") and depth < 3]:
        for label in message.get("buttons", ()):
            if (message["text"], label) not in pressed and "Open the" not in label:
                pressed.add((message["text"], label))
                explore(game, game.press("anna", label, refused=None), pressed, depth + 1)


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["risus", "d20"])
def test_no_secret_reaches_a_player_or_the_chronicle(system, client):
    game, pressed = plant(system), set()
    assert MARKER in text_of(game.heard, "gm").lower()
    commands = [each.name for each in list_commands(system, PLAYER) if each.name not in ("leave", "handover", "join")]
    # None of these has the marker in it, though each is close enough to a secret name to have it suggested.
    guesses = [
        "",
        "Rat",
        "lurker",
        "faraway",
        "template",
        "vault",
        "Rat, pouch",
        "attack lurker",
        "Rat, Fists",
        "50",
        "#1",
        "#3",
        "#7",
    ]
    for private in (False, True):
        for name in commands:
            for guess in guesses:
                explore(game, game.say("anna", f"/{name} {guess}", private=private, refused=None), pressed)
            game.say("anna", "/cancel", private=private)
            if game.state["Ann"]["status"] != "active":
                game.say("gm", "/rest now")
    if system == "d20":
        game.say("boris", "/do cancel", private=True)
    game.say("gm", "/status Rat, active", refused=None)
    game.say("gm", "/endturn")
    Campaign.objects.update(share_token="token")
    seen = [str(each) for each in game.heard if each["to"] in ("group", "anna")]
    seen += [game.card, client.get("/chronicle/token/").text, *write_chronicle(game.campaign, "md")]
    assert len(pressed) > 60
    assert [
        text
        for text in seen
        if any(secret in text.lower() for secret in (MARKER, "717", "727", "7377", "block, disarm\n"))
    ] == []
