import pytest

from tests.drill import Plan, run_drill


@pytest.mark.parametrize("kind", ["home", "server"])
def test_the_short_drill_loses_and_doubles_nothing(kind, request):
    servers = [request.getfixturevalue(name) for name in ("postgres", "redis")] if kind == "server" else []
    tally = run_drill(request.getfixturevalue(kind), Plan(campaigns=4, commands=120, turns=12, kills=6), *servers)
    assert (tally.commands, tally.turns, tally.lost, tally.twice) == (120, 12, 0, 0)
