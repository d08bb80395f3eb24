"""A split party at the desk and at the practice table."""

import pytest

from campaign.files.document import read_document
from telegram_bot.replay.playing import Replay
from telegram_bot.replay.script import Step
from telegram_bot.routing.dispatcher import Outcome
from tests.desk.seating import Inputs, list_notes, open_form, page, save, sheet
from tests.playing import Game
from tests.telegram_bot.test_scenes import SPLIT, list_readers

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = Game(SPLIT)
    game.say("gm", "/scene Morgue", topic="morgue")
    game.say("cid", "I pocket the ring.", private=True)
    game.say("anna", "I wait by the door.")
    return game


def list_told(game, text):
    return list_readers(game.read_messages(Step(), Outcome()), text)


@pytest.mark.parametrize("name", ["front", "orders"])
def test_the_party_is_grouped_by_scene(game, gm, name):
    text = gm.get(page(game, name)).text
    names = ["Hall", ">Ann<", ">Dot<", "Morgue", ">Bob<", "Crypt", ">Cid<"]
    at = 0
    for each in names:
        at = text.find(each, at)
        assert at > 0, each


def test_the_preview_has_only_what_that_player_can_see(game, gm):
    def look(name):
        player = game.campaign.characters.get(name=name).player_id
        text = gm.get(page(game, "player_view"), {"player": player}).text
        return [each in text for each in ("by the door", "pocket the ring", "Wight", "Crypt")]

    assert (look("Ann"), look("Cid")) == ([True, False, False, False], [True] * 4)


def test_posts_are_filtered_by_scene(game, gm):
    text = gm.get(page(game, "post"), {"scene": game.campaign.locations.get(name="Crypt").id}).text
    assert ("pocket the ring" in text, "by the door" in text) == (True, False)


def test_a_post_needs_its_scene_chosen_and_as_private_as_its_page_showed(game, gm):
    url, crypt = f"{page(game, 'post')}add/", f"{game.campaign.locations.get(name='Crypt').id}:private"
    assert list_notes(gm.post(url, open_form(gm, url) | {"text": "It drips."}))
    save(gm, url, text="It drips.", scene=crypt)
    assert list_told(game, "drips") - {"gm"} == {"cid"}
    stale = open_form(gm, url)
    game.say("gm", "/scene Crypt, public", private=True)
    assert gm.post(url, stale | {"text": "It creaks.", "scene": crypt}).status_code == 200
    assert list_told(game, "creaks") == set()


def test_a_secret_edit_is_told_to_its_player(game, gm):
    save(gm, sheet(game, "Ann"), hp="41", secret="on")
    assert list_told(game, "41") - {"gm"} == {"anna"}


def test_the_practice_table_has_topics_and_saves_them_in_its_script(game, gm):
    url = gm.post("/practice/new/", {"campaign": game.campaign.id}).url

    def say(text, place):
        gm.post(f"{url}?{place}", Inputs(gm.get(f"{url}?{place}").text).values | {"say": text})

    say("/scene Morgue", "seat=0&topic=Cold+room")
    say("/r d6 for the shelves", "seat=2&topic=Cold+room")
    assert "for the shelves" in gm.get(f"{url}?seat=1&topic=Cold+room").text
    home = gm.get(f"{url}?seat=1").text
    assert ("for the shelves" in home, "# Cold room" in home) == (False, True)
    game.campaign.delete()
    played = [each for _, each in Replay(read_document(gm.get(f"{url}script/").text)).play()]
    assert [(each.ok, each.messages[0]["to"]) for each in played] == [(True, "topic:Cold room")] * 2
