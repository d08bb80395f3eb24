import pytest

from tests.desk.seating import heard, list_notes, open_form, page, save, sheet, sign_in, write_demo
from tests.playing import Game

pytestmark = pytest.mark.django_db


def test_the_gm_places_everyone_and_a_bad_number_or_a_stale_page_changes_nothing():
    game = Game(write_demo("d20"))
    client, url = sign_in(), page(game, "distances")
    field = f"at-{game.campaign.characters.get(name='Санитар').id}"
    back = client.post(url, open_form(client, url) | {field: "далеко"})
    assert ("целое число" in list_notes(back), 'value="далеко"' in back.text) == (True, True)
    stale = open_form(client, url)
    save(client, url, **{field: "−7 м"})
    assert "Санитар —7 м— Анна, Борис" in heard(game)
    client.post(url, stale | {field: "30"})
    assert game.state["Санитар"]["position"] == -7
    save(client, url, do="off")
    assert game.state["Санитар"]["position"] is None
    save(client, sheet(game, "Анна"), position="5")
    assert (game.state["Анна"]["position"], game.state["Санитар"]["position"]) == (5, 0)
