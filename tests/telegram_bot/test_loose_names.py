"""A name is taken however it is inflected or ordered, and never for another that it only resembles."""

import pytest

from tests.playing import Game, text_of

pytestmark = pytest.mark.django_db

D20 = """
    system: d20
    locations: [{name: Зал}, {name: "Watchman's room"}, {name: Склад}]
    items:
      - {name: Лёгкий молот, kind: melee, damage: 5}
      - {name: Боевой топор, kind: melee, damage: 5}
      - {name: Цеп, kind: melee, damage: 5}
      - {name: Цепь}
      - {name: Копьё}
      - {name: Ведро}
      - {name: "Арбалет, лёгкий"}
      - {name: Аптечка, kind: aid, heal: 5}
    characters:
      - {name: Анна, player: anna, items: {Цеп: 2, Цепь: 2, Копьё: 5, Ведро: 5, Аптечка: 3, "Арбалет, лёгкий": 1}}
      - {name: Борис, player: boris}
      - {name: Александр, location: Зал}
      - {name: Александра, location: Зал}
      - {name: Гуль 1, location: Зал, status: dead, hp: 0, max_hp: 5}
      - {name: Гуль 2, location: Зал}
      - {name: Д'Арк, location: Зал}
      - {name: Крыса}
"""


@pytest.fixture
def game():
    return Game(D20)


@pytest.mark.parametrize(
    ("words", "given"),
    [
        ("цепи 2", {"Цепь": 2}),
        ("2 аптечки", {"Аптечка": 2}),
        ("5 копий", {"Копьё": 5}),
        ("5 вёдер", {"Ведро": 5}),
        ("лёгкий арбалет", {"Арбалет, лёгкий": 1}),
        ("апте\u0301чку", {"Аптечка": 1}),
    ],
)
def test_things_are_given_as_people_name_them(game, words, given):
    game.say("anna", f"/дать Борису {words}")
    assert game.state["Борис"]["items"] == given


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("атакую Александра", "Александр"),
        ("атакую Александру", "Александра"),
        ("атака гуля", "Гуль 2"),
        ("атака Д’Арк", "Д'Арк"),
    ],
)
def test_a_target_is_told_by_its_case_and_by_who_still_stands(game, words, target):
    game.say("anna", f"/заявка {words}")
    assert game.state["Анна"]["orders"][0]["targets"] == [target]


def test_healing_is_not_lying_down(game):
    game.say("anna", "/заявка лечу", refused=None)
    assert [each["verb"] for each in game.state["Анна"]["orders"]] in ([], ["use"])


@pytest.mark.parametrize(
    ("command", "table", "name"),
    [
        ("/item Молот, damage 2к6", "items", "Молот"),
        ("/item Боевой молот", "items", "Боевой молот"),
        ("/place Room, open", "locations", "Room"),
    ],
)
def test_a_loose_match_is_never_overwritten_and_a_new_one_can_be_made(game, command, table, name):
    before = game.export()[table]
    game.say("gm", command, private=True)
    if len(game.export()[table]) == len(before):
        assert game.export()[table] == before
        game.press("gm", "Создать")
    after = game.export()[table]
    assert (after[:-1], after[-1]["name"]) == (before, name)


def test_a_number_after_a_creature_is_a_count(game):
    game.say("gm", "/spawn Крыса 2")
    assert {"Крыса 1", "Крыса 2"} <= set(game.state)


def test_an_essence_is_not_made_a_skill():
    game = Game(
        "system: risus\nlocations: [{name: Зал, essence: {базовая: 1}}]\ncharacters: [{name: Жорик, player: anna}]"
    )
    game.say("gm", "/spawn Мальчишка, базовая 5")
    assert game.state["Мальчишка"]["essence"] == {"базовая": 5}
    assert "базовая" not in game.state["Мальчишка"]["skills"]


def test_a_kind_is_known_by_its_label(game):
    game.say("gm", "/item Праща, вид дальний бой")
    assert game.campaign.items.get(name="Праща").kind == "ranged"


def test_a_closed_place_is_not_called_unknown(game):
    assert "Не знаю" not in text_of(game.say("anna", "/go Склад", refused=True))


def test_a_refusal_blames_commas_only_where_they_lack(game):
    assert "запятыми" not in text_of(game.say("gm", "/bench Анна, off, жираф", refused=True))
