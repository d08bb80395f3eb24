"""Forecasts against exact odds, and against the same fight played through the database."""

from functools import cache
from itertools import product
from statistics import fmean

import pytest

from campaign.queries.forecast import run_forecast
from campaign.queries.simulation import LONGEST_FIGHT, SeededDice, Simulation
from tests.fighting import SKIRMISH, fight_in_database, match_up
from tests.playing import taken_back, text_of

DUEL = """
    system: risus
    locations: [{{name: Pit}}]
    characters:
      - {{name: Ann, player: anna, skills: {{Fists: {}}}}}
      - {{name: Orc, location: Pit, skills: {{Axe: {}}}}}
"""
SCUFFLE = """
    system: d20
    language: en
    locations: [{name: Pit}, {name: Den}]
    items: [{name: Claws, kind: melee, damage: 5, natural: true}, {name: Knife, kind: melee, damage: 5}]
    characters:
      - {name: Ann, player: anna, hp: 40, items: [Knife]}
      - {name: Rat, location: Pit, hp: 40, items: [Claws], orders: [attack any, attack any]}
      - {name: Ghost, location: Pit, hidden: true, hp: 5}
      - {name: Wolf, hp: 5, items: [Claws], orders: [attack any]}
"""


def forecast(matchup, fights, seed=0):
    return list(run_forecast(matchup, fights, seed))[-1]


@cache
def weigh_duel(own, other):
    """The chance to win, and the mean number of exchanges, by counting every throw."""
    if not (own and other):
        return bool(own), 0
    sums = [[sum(faces) for faces in product(range(1, 7), repeat=pool)] for pool in (own, other)]
    wins, losses = (fmean(one > two for one, two in product(*each)) for each in (sums, sums[::-1]))
    after = zip(weigh_duel(own, other - 1), weigh_duel(own - 1, other), (0, 1), strict=True)
    return tuple((wins * won + losses * lost + step) / (wins + losses) for won, lost, step in after)


@pytest.mark.parametrize("pools", [(1, 1), (2, 3), (3, 2), (3, 3), (1, 2)])
def test_a_risus_duel_agrees_with_its_exact_odds(play, pools):
    result = forecast(match_up(play(DUEL.format(*pools)).campaign), 1000, seed=1)
    win, turns = weigh_duel(*pools)
    assert abs(result.win.value - win) <= result.win.margin < 0.035
    assert abs(result.turns.value - turns) <= result.turns.margin < 0.1
    assert result.any_down.value == result.all_down.value == pytest.approx(1 - result.win.value)


@pytest.mark.sweep
@pytest.mark.parametrize("distance", ["", "/distance Ghoul 1-6, 120"])
def test_with_the_same_dice_a_simulated_fight_is_the_stored_one(play, distance):
    game = play(SKIRMISH)
    game.say("gm", distance or "/effect Ann, prone")
    matchup = match_up(game.campaign)
    for seed in range(2):
        with taken_back(game):
            pcs, turns = fight_in_database(game.campaign, game.now, SeededDice(seed))
        fight = Simulation(matchup, seed).play()
        assert (fight.turns, fight.won) == (len(turns), any(pc.active for pc in pcs))
        assert fight.psyche == [100 - pc.psyche for pc in pcs]
        assert all(fell for fell, pc in zip(fight.fell, pcs, strict=True) if not pc.active)


@pytest.mark.sweep
def test_a_d20_forecast_agrees_with_fights_played_through_the_database(play):
    game, dice, wins = play(SCUFFLE), SeededDice(7), []
    for _ in range(100):
        with taken_back(game):
            wins.append(fight_in_database(game.campaign, game.now, dice)[0][0].active)
    result = forecast(match_up(game.campaign), 100)
    assert 0.1 < result.win.value < 0.9
    assert abs(result.win.value - fmean(wins)) <= result.win.margin * 2**0.5


def test_the_same_seed_gives_the_same_forecast_and_another_does_not(play):
    game = play(SKIRMISH)
    first, again, other = (forecast(match_up(game.campaign), 10, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.shots.value > 5


def test_an_endless_fight_is_a_draw_and_the_budget_stops_the_forecast(play):
    game = play(SCUFFLE.replace("hp: 40", "hp: 1000000"))
    result = forecast(match_up(game.campaign), 50)
    assert (result.draw.value, result.win.value, result.turns.value, result.progress) == (1, 0, LONGEST_FIGHT, 1)
    assert result.fights < 50 and result.fights * LONGEST_FIGHT <= result.budget


def test_a_team_does_better_than_its_members_alone_against_one_strong_foe(play):
    game = play(
        DUEL.format(4, 5) + "".join(f"      - {{name: {each}, pc: true, skills: {{Fists: 3}}}}\n" for each in "BCD")
    )
    alone, team = (forecast(match_up(game.campaign, tactic=each), 200) for each in ("alone", "team"))
    assert team.win.value - team.win.margin > alone.win.value + alone.win.margin


@pytest.mark.parametrize(
    ("words", "sides"),
    [
        ("", "Ann ⚔️ Rat\n"),
        ("Ghost, Wolf x2, 20 m", "Ann ⚔️ Ghost, Wolf 1–2 · 20 m\n"),
        ("wolf, 3, rat", "Ann ⚔️ Wolf 1–3, Rat\n"),
    ],
)
def test_a_forecast_is_for_the_gm_alone_draws_no_die_and_changes_nothing(play, words, sides):
    game = play(SCUFFLE)
    game.say("gm", "/rules")
    before = game.export(), game.campaign.last_entry
    told = game.say("gm", f"/forecast {words}", [])
    assert sides in text_of(told, "gm") and "%" not in text_of(told, "group")
    assert ("no attack in the standing orders" in text_of(told)) == ("Ghost" in words)
    assert (game.export(), game.campaign.last_entry) == before
    assert sides in text_of(game.press("gm", "Work it out again", []))
    assert "Ghost" not in text_of(game.say("anna", "/forecast Ghost", refused=True))


@pytest.mark.parametrize(
    ("words", "cause"),
    [("Wolf x0", "1"), ("Wolf x30, Rat x30", "50"), ("Ann", "Ann"), ("Dragon", "Dragon"), ("Rat, 5000000 m", "")],
)
def test_a_fight_that_cannot_be_is_refused(play, words, cause):
    assert cause in text_of(play(SCUFFLE).say("gm", f"/forecast {words}", private=True, refused=True))
