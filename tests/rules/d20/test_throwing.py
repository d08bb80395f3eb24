"""D20 to D23."""

import pytest

from tests.rules.d20.arena import Arena

GRENADES = {"items": {"Grenade": 3, "Dynamite": 1}}


@pytest.mark.parametrize(("factor", "options", "lost"), [(1, "", 9), (5, "", 17), (1, ", far", 4)])
def test_a_thrown_blade(factor, options, lost):
    ann = {"items": {"Dart": 2}, "stats": {"strength": 2, "agility": 1, "perception": 2}}
    game = Arena(ann, {"effects": ["cover"]}, thrown_strength=factor)
    game.turn([9, 10, 3], f"throw Dart, Foe; throw Dart, Foe{options}")
    assert (game.lost("Foe"), game.state["Ann"]["items"]) == (lost, {})


def test_a_dodge_answers_a_blade_and_a_block_does_not():
    game = Arena({"items": {"Dart": 2}})
    game.turn([10, 10, 10, 1], "throw Dart, Foe; throw Dart, Foe", "block; dodge")
    assert game.lost("Foe") == 5


@pytest.mark.parametrize(("escape", "dice", "lost"), [(10, [5], 305), (11, [], 0)])
def test_an_escape_is_agility_with_no_skill(escape, dice, lost):
    game = Arena(GRENADES, {"stats": {"agility": 1}, "skills": {"Dodge": 9}}, escape=12)
    game.turn([10, escape, *dice], "throw Dynamite, Foe", "dodge; wait")
    assert game.lost("Foe") == lost


@pytest.mark.parametrize(("damage", "dice", "lost"), [(40, [], 45), ("2d6+10", [3, 4], 22), (0, [], 5)])
def test_an_explosive_with_its_own_damage_deals_that(damage, dice, lost):
    game = Arena({"items": {"Thing": 1}}, item={"kind": "explosive", "damage": damage})
    game.turn([10, 5, *dice], "throw Thing, Foe")
    assert game.lost("Foe") == lost


def test_throw_backs_are_tried_in_the_order_named_and_the_thrower_may_only_escape():
    game = Arena(GRENADES, bob={}, throw_back=17)
    game.turn(
        [10, 16, 17, 10, 1, 3], "throw Grenade, Bob, Foe; dodge, throwback", "dodge, throwback", "dodge, throwback"
    )
    assert [game.lost(name) for name in ("Ann", "Bob", "Foe")] == [23, 0, 0]


def test_a_failed_throw_back_allows_no_escape():
    game = Arena(GRENADES)
    game.turn([10, 14, 1], "throw Grenade, Foe", "dodge, throwback; dodge")
    assert game.lost("Foe") == 301


@pytest.mark.parametrize(
    ("effects", "dice", "lost"), [([], [2, 1, 2], 43), (["prone"], [5, 1], 21), (["prone"], [4], 0), (["cover"], [], 0)]
)
def test_fragments_reach_the_targets_of_a_missed_throw_which_spends_no_dodge(effects, dice, lost):
    game = Arena(GRENADES, {"effects": effects})
    game.turn([9, *dice, 10, 20], "throw Grenade, Foe; throw Dynamite, Foe", "dodge; wait")
    assert game.lost("Foe") == lost


def test_fragment_dice_stop_once_the_target_falls():
    game = Arena(GRENADES, {"hp": 30})
    game.turn([9, 6, 1, 1], "throw Grenade, Foe")
    assert game.state["Foe"]["status"] == "dead"


@pytest.mark.parametrize(
    ("luck", "dud", "dice", "lost"),
    [
        (1, 4, [7], (307, 0)),
        (2, 4, [1, 1, 1, 2], (22, 21)),
        (3, 4, [], (0, 0)),
        (4, 4, [], (0, 0)),
        (5, 4, [7], (0, 307)),
        (5, 5, [], (0, 0)),
    ],
)
def test_the_table_of_a_13(luck, dud, dice, lost):
    game = Arena(GRENADES, dud_up_to=dud)
    game.turn([13, luck, *dice], "throw Grenade, Foe; dodge")
    assert (game.lost("Ann"), game.lost("Foe")) == lost


def test_a_13_checks_luck_every_time_and_even_on_a_miss():
    game = Arena(GRENADES)
    assert game.turn([13, 3, 13, 3], "throw Grenade, Foe; throw Grenade, Foe, vs 15").count("a dud") == 2
