"""Every script here must replay, and must stop doing so when anything that it expects is changed."""

import copy

import pytest

from campaign.files.document import read_file
from telegram_bot.replay.playing import Replay
from tests.playing import GAMES, taken_back

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", sorted(GAMES.rglob("*.yaml")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_script_replays(path):
    replay = Replay(read_file(path))
    assert replay.steps
    for step, played in replay.play():
        assert played.ok, f"line {step.line}: {played.problems}\n{played.messages}"


def spoil(value):
    return not value if isinstance(value, bool) else value + 1


def list_spoilt(step):
    """Copies of a step, each with one expectation or die changed."""

    def change(where, key, value):
        spoilt = copy.deepcopy(step)
        where(spoilt)[key] = value
        return spoilt

    yield change(vars, "refused", not step.refused)
    yield change(vars, "dice", [*step.dice, 1])
    if step.dice:
        yield change(vars, "dice", step.dice[:-1])
        yield change(lambda each: each.dice, 0, 99)
    for key, value in step.outcomes.items():
        yield change(lambda each: each.outcomes, key, spoil(value))
    for name, state in step.expect.items():
        for key, value in state.items():
            wrong = {item: spoil(n) for item, n in value.items()} if isinstance(value, dict) else spoil(value)
            yield change(lambda each, name=name: each.expect[name], key, wrong)


def test_table_talk_fails_at_any_changed_expectation_or_die():
    replay, tried = Replay(read_file(GAMES / "examples" / "table-talk.yaml")), 0
    for step in replay.steps:
        for spoilt in list_spoilt(step):
            with taken_back(replay):
                assert not replay.judge(spoilt).ok, spoilt
            tried += 1
        assert replay.judge(step).ok
    assert tried > 60
