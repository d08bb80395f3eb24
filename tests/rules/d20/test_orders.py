"""Giving and resolving orders, D24 to D26, P4 and P7, and the report."""

import pytest

from telegram_bot.delivery.splitting import split
from tests.playing import text_of
from tests.rules.d20.arena import Arena

pytestmark = pytest.mark.django_db
MAUL = {"items": ["Maul"]}


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("wait; wait; wait", "2 actions"),
        ("switch Uzi", "don't know"),
        ("throw Dart, Foe; throw Dart, Foe", "has 1 of Dart"),
        ("throw Knife, Foe", "neither a thrown"),
        ("attack Foe, Rifle", "not in hand"),
        ("attack Bob", "not in one location"),
        ("attack Ann", "oneself"),
        ("attack any", "for NPCs"),
        ("attack Foe, shots 2", "cannot take: shots 2"),
        ("switch Rifle; attack Foe, shots 3", "from 1 to 2"),
        ("attack Foe, head, leg", "clash: head, leg"),
        ("attack Foe, head, chaotic", "clash"),
        ("attack Foe, pointblank", "cannot take"),
        ("dodge, disarm", "cannot take"),
        ("attack Foe hard", "can't place"),
        ("aim Foe", "ranged weapon"),
        ("reload", "magazine"),
        ("windup", "no wind-up"),
        ("use Knife", "no aid"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(orders, why):
    game = Arena({"items": ["Knife", "Rifle", "Dart"]}, bob={"location": "Hall"})
    assert why in text_of(game.say("anna", f"/do {orders}", [], refused=True))
    assert "given_orders" not in game.export()["characters"][0]


def test_orders_can_be_cancelled_or_replaced_and_private_ones_stay_secret():
    game = Arena(MAUL)
    assert not text_of(game.say("anna", "/do attack Foe, leg", private=True), "group")
    shown = text_of([*game.say("anna", "/do prone"), *game.say("anna", "/sheet"), *game.say("anna", "/log")])
    assert "prone" in shown
    assert "leg" not in shown
    assert "attack Foe, leg" in text_of(game.say("gm", "/orders"), "gm")
    game.say("anna", "/do cover", refused=True)
    game.press("anna", "Replace")
    game.turn([])
    game.say("anna", "/do prone")
    game.say("anna", "/do cancel")
    game.turn([])
    assert game.effects("Ann") == ["cover"]


def test_a_move_takes_an_action_and_is_made_after_the_fight():
    game = Arena({}, MAUL)
    game.say("anna", "/go Hall")
    game.say("anna", "/do wait; wait", refused=True)
    game.turn([10, 1, 1], foe="attack Ann")
    assert (game.lost("Ann"), game.state["Ann"]["location"]) == (11, "Hall")


def test_resolving_at_once_spends_those_actions_and_the_dodges_that_met_them():
    game = Arena({}, MAUL)
    game.say("gm", "/as Foe: /do attack Ann")
    game.say("gm", "/resolve Foe", [10, 20])
    game.say("gm", "/resolve Foe", refused=True)
    game.say("anna", "/do wait; wait", refused=True)
    game.turn([10, 1], "wait", "attack Ann")
    assert game.lost("Ann") == 11


def test_a_mental_attack_needs_no_roll_and_its_shock_takes_the_second_action_but_no_held_defence():
    game = Arena(MAUL, {"items": ["Maul", "Wail"], "stats": {"agility": 1}})
    assert "shocked" in game.turn([1], "wait; attack Foe", "attack Ann, Wail")
    assert (game.state["Ann"]["psyche"], game.effects("Ann")) == (79, ["shocked"])
    game.turn([])
    game.turn([1, 9, 20], "wait; dodge", "attack Ann, Wail; attack Ann")
    assert game.lost("Ann") == 0


def test_fire_lowers_the_maximum_and_an_aid_treats_before_it_heals():
    game = Arena({"items": {"Tonic": 2}}, {"items": ["Thing"]}, item={"kind": "melee", "heavy": True, "fire": True})
    game.turn([10, 10], "wait; wait", "attack Ann")
    assert game.state["Ann"]["max_hp"] == 990
    game.turn([6, 1], "use Tonic")
    assert (game.state["Ann"]["hp"], game.state["Ann"]["max_hp"], game.state["Ann"]["items"]) == (
        996,
        1000,
        {"Tonic": 1},
    )


@pytest.mark.parametrize(
    ("foe", "dice", "hp"),
    [({}, [10, 1], 0), ({"silver_hits": 2}, [10, 1, 10, 1], 0), ({"traits": []}, [10, 1, 10, 1], 998)],
)
def test_silver_destroys_the_supernatural_alone(foe, dice, hp):
    game = Arena({"items": ["Thing"]}, {"traits": ["supernatural"], **foe}, item={"kind": "melee", "silver": True})
    game.turn(dice, "attack Foe")
    assert game.state["Foe"]["hp"] == hp


def test_an_outright_kill_is_death_even_for_a_pc():
    game = Arena({}, {"items": ["Thing"]}, {}, item={"kind": "melee", "vital": "kill"})
    game.turn([13, 1], "wait; wait", "attack Ann, head")
    assert (game.state["Ann"]["status"], game.state["Bob"]["psyche"]) == ("dead", 90)


def test_the_report_hides_an_npcs_numbers_and_a_horde_fits_a_few_messages():
    game = Arena({"items": ["Knife"]}, {**MAUL, "hp": 777, "stats": {"agility": 3}, "orders": ["attack any"]})
    for number in range(5):
        game.say(f"player{number}", f"/join Hero {number}")
    game.say("gm", "/spawn Foe, 19")
    game.say("anna", "/do attack Foe 3; attack Foe 4")
    messages = game.say("gm", "/endturn")
    report = game.screen.bubbles[-1].html
    assert len(messages) == 1
    assert "777" not in report
    assert "3 Agility" not in report
    assert report.count("<blockquote expandable>") == 1
    assert len(report.partition("<blockquote")[0].splitlines()) <= 28
    assert len(split(report)) <= 2
