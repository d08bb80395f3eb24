"""Handing a game over and deleting it."""

from campaign.models import Campaign, Outgoing, Person
from tests.desk.seating import heard, list_notes, page, sign_in


def test_a_co_gm_neither_takes_nor_deletes_the_game(game, gm):
    game.say("gm", "/cogm @boris")
    boris, owner = sign_in("boris"), game.campaign.owner_id
    taking = {"do": f"hand:{Person.objects.get(username='boris').id}", "apply": "1"}
    for url, form in ((page(game, "masters"), taking), (page(game, "delete"), {"title": "Тихий час"})):
        assert "только главный мастер" in list_notes(boris.post(url, form, follow=True))
    assert "hand:" not in boris.get(page(game, "masters")).text
    assert game.campaign.owner_id == owner


def test_a_game_is_handed_over_after_confirming_and_the_other_gms_are_told(game, gm):
    for name in ("boris", "anna"):
        game.say("gm", f"/cogm @{name}")
    boris = Person.objects.get(username="boris").id
    assert "Вернуть игру сами вы не сможете" in gm.post(page(game, "masters"), {"do": f"hand:{boris}"}).text
    assert game.campaign.owner_id != boris
    gm.post(page(game, "masters"), {"do": f"hand:{boris}", "apply": "1"})
    assert (game.campaign.owner_id, "главный мастер теперь boris" in heard(game, "anna")) == (boris, True)


def test_the_group_and_the_other_gms_hear_of_a_deletion(game, gm):
    game.say("gm", "/cogm @boris")
    gm.post(page(game, "delete"), {"title": "Тихий час"})
    assert not Campaign.objects.exists()
    assert [each.split("«")[0] for each in heard(game, None).splitlines()] == ["🔑 ", "🏕 Мастер удалил кампанию "]
    assert Outgoing.objects.filter(kind="unpin", state="waiting").count() == 1
