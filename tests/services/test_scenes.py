"""A split party on the fake Bot API, while topics and private chats are lost."""

import pytest

from campaign.models import Campaign
from campaign.models.mail import Outgoing
from tests.services.running_bot import StartedGame


@pytest.fixture
def table(tg, bot):
    table = StartedGame(tg, topic=True)
    table.say(table.gm, "/place Chapel, open")
    table.settle()
    return table


def read_group(tg, table):
    return "\n".join(each.text for each in tg.sent if each.chat_id == table.chat.id)


def test_a_scene_whose_topic_is_deleted_in_mid_turn_goes_on_at_home(tg, table):
    table.say(table.gm, "/scene Chapel, topic")
    topic = tg.wait(
        lambda: next((each.thread_id for each in tg.sent if each.thread_id not in (None, table.thread)), None)
    )
    table.say(table.gm, "/go Chapel, Ann")
    assert table.ask(table.anna, "/r d6 to pray", "to pray", thread=topic).thread_id == topic
    tg.wait(lambda: len(table.chat.pinned) == 2)

    tg.set_topic(table.gm, table.chat, topic, "deleted")
    assert table.ask(table.gm, "/effect Ann, Blessed, +1", "Blessed").thread_id == table.thread
    tg.expect(table.gm, "topic")
    report = table.ask(table.gm, "/endturn", "Turn 2")
    campaign = Campaign.objects.get()
    assert (report.thread_id, "Ann" in report.text, campaign.paused, campaign.topics) == (
        table.thread,
        True,
        False,
        None,
    )


def test_a_topic_asked_for_twice_before_telegram_answers_is_made_once(tg, table):
    tg.fail("createForumTopic", "html", times=float("inf"))
    table.say(table.gm, "/scene Chapel, topic")
    table.say(table.gm, "/scene Chapel, topic")
    tg.wait(lambda: Outgoing.objects.filter(text__contains="Making a topic").count() == 2)
    tg.faults.clear()
    tg.wait(lambda: Campaign.objects.get().topics)
    table.settle()
    assert Outgoing.objects.filter(kind=Outgoing.Kind.TOPIC).count() == 1


def test_a_topic_that_cannot_be_made_is_reported_and_stops_nothing(tg, table):
    table.chat.bot_status = "member"
    table.say(table.gm, "/scene Chapel, topic")
    tg.expect(table.gm, "not enough rights")
    table.settle()
    assert (Campaign.objects.get().paused, Campaign.objects.get().topics) == (False, None)


def test_a_private_scene_waits_for_a_player_who_blocks_the_bot_and_never_falls_back_to_the_group(tg, table):
    tg.ask(table.anna, None, "/start")
    tg.ask(table.gm, None, "/place Zqvault", "Zqvault")
    tg.ask(table.gm, None, "/scene Zqvault, private", "private")
    tg.say(table.gm, None, "/go Zqvault, Ann")
    tg.expect(table.anna, "Zqvault")

    tg.set_bot_status(table.anna, tg.chats[table.anna.id], "kicked")
    tg.ask(table.gm, None, "/scene Zqvault", "goes as a post")
    tg.say(table.gm, None, "Zqwater drips.")
    tg.expect(table.gm, "does not reach")
    table.ask(table.gm, "/endturn", "Turn 2")

    tg.set_bot_status(table.anna, tg.chats[table.anna.id], "member")
    tg.say(table.anna, None, "/start")
    assert tg.expect(table.anna, "Zqwater").id < tg.expect(table.anna, "Turn 2").id
    assert "zq" not in read_group(tg, table).lower()
    assert not Campaign.objects.get().paused


def test_every_card_is_pinned_once_the_bot_is_made_an_admin(tg, bot):
    table = StartedGame(tg, topic=True, bot_status="member")
    topic = tg.topic(table.chat)
    table.ask(table.gm, "/scene Where it begins", "📌", thread=topic)
    tg.wait(lambda: sum(method == "pinChatMessage" for method, _ in tg.refusals) == 2)
    tg.set_bot_status(table.gm, table.chat, "administrator")
    tg.wait(lambda: len(table.chat.pinned) == 2)
    assert {each.thread_id for each in tg.messages(table.chat) if each.id in table.chat.pinned} == {table.thread, topic}
