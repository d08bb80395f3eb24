"""Orders, checks and the report, as they are typed and read in the chat."""

import pytest

from telegram_bot.delivery.splitting import split
from tests.playing import text_of

GAME = """
    system: d20
    language: en
    items: [{name: Knife, kind: melee, damage: 5}, {name: Maul, kind: melee, damage: 10, heavy: true}]
    characters:
      - {name: Ann, player: anna, hp: 1000, items: [Knife], stats: {strength: -1}, skills: {Locks: 3}}
      - {name: Foe, hp: 777, items: [Maul], stats: {agility: 3}, orders: [wait]}
"""


@pytest.fixture
def game(play):
    return play(GAME)


def test_a_check_is_typed_with_its_terms_and_a_misspelt_skill_is_not_taken_for_a_new_one(game):
    assert "Ann: 14 vs 15" in text_of(game.say("anna", "/check Locks, Strength, +2, vs 15", [10]))
    assert "Ann: 10 vs 10" in text_of(game.say("anna", "/check Swimming", [10]))
    game.say("anna", "/check Lokcs", refused=True)


def test_a_refused_order_leaves_none_of_its_line_behind(game):
    assert "cannot take" in text_of(game.say("anna", "/do prone; dodge, disarm", [], refused=True))
    assert "given_orders" not in game.export()["characters"][0]


def test_orders_can_be_cancelled_or_replaced_and_private_ones_stay_secret(game):
    assert not text_of(game.say("anna", "/do attack Foe, leg", private=True), "group")
    shown = text_of([*game.say("anna", "/do prone"), *game.say("anna", "/sheet"), *game.say("anna", "/log")])
    assert "prone" in shown
    assert "leg" not in shown
    assert "attack Foe, leg" in text_of(game.say("gm", "/orders"), "gm")
    game.say("anna", "/do cover", refused=True)
    game.press("anna", "Replace")
    game.say("gm", "/endturn", [])
    game.say("anna", "/do prone")
    game.say("anna", "/do cancel")
    game.say("gm", "/endturn", [])
    assert game.state["Ann"]["effects"] == ["cover"]


def test_the_report_hides_an_npcs_numbers_and_a_horde_fits_a_few_messages(game):
    game.say("gm", "/standing Foe, attack any", private=True)
    for number in range(5):
        game.say(f"player{number}", f"/join Hero {number}")
    game.say("gm", "/spawn Foe, 19")
    game.say("anna", "/do attack Foe 3; attack Foe 4")
    messages = game.say("gm", "/endturn")
    report = game.screen.shown_messages[-1].html
    assert len(messages) == 1
    assert "777" not in report
    assert "3 Agility" not in report
    assert report.count("<blockquote expandable>") == 1
    assert len(report.partition("<blockquote")[0].splitlines()) <= 28
    assert len(split(report)) <= 2
