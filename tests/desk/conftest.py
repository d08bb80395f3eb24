import pytest

from tests.desk.seating import sign_in, write_demo
from tests.playing import Game


@pytest.fixture
def game(db):
    return Game(write_demo("d20"))


@pytest.fixture
def gm(db):
    return sign_in()
