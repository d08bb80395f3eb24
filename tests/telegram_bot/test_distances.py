"""Distance in menus, in words, on the card and in files."""

import pytest

from campaign.files.exporting import write_yaml
from campaign.files.problems import BadFile
from campaign.models import Campaign
from tests.playing import GAMES, Game, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = Game(GAMES / "examples" / "d20-distance.yaml")
    game.say("gm", "/distance Гуль, 12")
    return game


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("подбегаю к гулю и бью штыком", [{"verb": "move", "toward": "Гуль"}, {"verb": "attack", "item": "Штык"}]),
        ("отхожу, стреляя", [{"verb": "attack", "item": "Винтовка", "away": "Гуль"}]),
        ("наступаю на гуля, стреляя", [{"verb": "attack", "toward": "Гуль"}]),
        ("отбегаю от гуля на 5 метров", [{"verb": "move", "away": "Гуль", "metres": 5}]),
        ("со всех ног бегу к Борису", [{"verb": "sprint", "toward": "Борис"}]),
        ("перезаряжаюсь, пятясь", [{"verb": "reload", "away": "Гуль", "pace": "walking"}]),
        ("колю гуля", [{"verb": "attack", "item": "Штык"}]),
        ("I back away and reload", [{"verb": "move", "away": "Гуль"}, {"verb": "reload"}]),
    ],
)
def test_words_know_distance(game, words, orders):
    game.say("anna", f"/do {words}")
    given = game.state["Анна"]["orders"]
    assert [{key: order.get(key) for key in wanted} for order, wanted in zip(given, orders, strict=True)] == orders


def test_the_menu_the_card_and_the_odds_know_distance(game):
    assert "Борис —4 м— Анна —12 м— Гуль" in game.card
    assert "Борис —4 м— Анна —12 м— Гуль" in text_of(game.say("anna", "/look"))
    # 14 or more hits the head in the second range, for twice 10.5 + 15.
    assert "≈18" in text_of(game.say("boris", "/odds атака Гуль, в голову"))
    game.say("gm", "/give Анна, Винтовка, -1")
    game.say("anna", "/do")
    assert "Гуль · 12 м · в рывке · 35%" in game.press("anna", "Атака")[0]["buttons"]
    for label in ("Гуль", "Так", "Идти", "Прочь"):
        game.press("anna", label)
    assert game.state["Анна"]["orders"][1] == {"verb": "move", "away": "Гуль"}


def test_a_long_line_is_cut_far_from_the_party(game):
    for metres in range(20, 32):
        game.say("gm", f"/spawn Гуль, {metres} m")
    assert "Гуль 3 —1 м— ещё 9" in game.card


def test_export_keeps_positions_and_orders_with_directions(game):
    game.say("anna", "/do move away Гуль, 2 m; attack Гуль, Штык, away")
    game.say("gm", "/standing Гуль, move toward any")
    before, exported = game.state, write_yaml(game.export())
    Campaign.objects.update(chat_id=None)
    assert Game(exported).state == before


def test_a_bayonet_must_be_a_melee_weapon(game):
    game.say("gm", "/item Винтовка, штык Аптечка", refused=True)
    with pytest.raises(BadFile, match="bayonet"):
        Game("system: d20\nitems: [{name: Gun, kind: ranged, bayonet: Gun}]")
