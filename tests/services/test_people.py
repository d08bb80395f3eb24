"""Who is meant, who has left, and who only looks on."""

import pytest

from campaign.limits import ONLOOKER_COMMANDS_A_MINUTE
from campaign.models import Campaign, Character, Person, Post
from telegram_bot.runtime import throttle
from tests.services.telegram_world import describe_member


@pytest.fixture
def vera(tg):
    user = tg.user("Вера, с юга", language="en", started=True)
    user.username = ""
    return user


def mention(text, user):
    offset = len(text.encode("utf-16-le")) // 2
    entity = {"type": "text_mention", "offset": offset, "length": len(user.name), "user": user.as_json()}
    return {"text": text + user.name, "entities": [entity]}


def test_a_mention_or_a_reply_names_someone_who_has_no_username(tg, table, vera):
    table.ask(table.anna, "/handover Ann, Вера", "send the command as a reply")
    table.ask(table.anna, expected=vera.name, **mention("/handover Ann, ", vera))
    assert Character.objects.get(name="Ann").player.telegram_id == vera.id
    hello = tg.compose(vera, table.chat, "Hello")
    table.ask(table.gm, "/cogm", "a GM too", reply_to_message=hello)
    assert Campaign.objects.get().gms.filter(telegram_id=vera.id).exists()
    menu = ("chat_member", table.chat.id, vera.id, "")
    tg.wait(lambda: tg.commands.get(menu))
    table.ask(table.gm, "/cogm off", "no longer", reply_to_message=hello)
    tg.wait(lambda: not tg.commands[menu])
    assert not Person.objects.filter(telegram_id=None).exists()


def test_a_menu_keeps_whom_its_command_replied_to_and_takes_a_mention_as_an_answer(tg, table, vera):
    table.ask(table.anna, "/join Bea, Skeleton", "is in")
    menu = table.ask(table.anna, "/handover", "Which", reply_to_message=tg.compose(vera, table.chat, "Hello"))
    tg.press(table.anna, menu, "Bea")
    tg.wait(lambda: Character.objects.filter(name="Bea", player__telegram_id=vera.id).exists())
    table.ask(table.gm, "/cogm", "Whom?")
    table.say(table.gm, **mention("", vera))
    tg.expect(table.chat, "a GM too")


@pytest.mark.parametrize("report", ["service message", "chat_member"])
def test_leaving_the_group_benches_and_ends_access(tg, table, report):
    table.ask(table.gm, f"/cogm @{table.anna.username}", "a GM too")
    for _ in range(2):
        if report == "chat_member":
            sides = {"old_chat_member": "member", "new_chat_member": "kicked"}
            change = {side: describe_member(table.anna.as_json(), status) for side, status in sides.items()}
            tg.push(chat_member={"chat": table.chat.as_json(), "from": table.gm.as_json(), "date": 1, **change})
        else:
            table.say(table.gm, None, left_chat_member=table.anna.as_json())
    table.settle()
    for text in ("/catchup", "/post Hello"):
        tg.ask(table.anna, None, text, "which campaign")
    assert Character.objects.get(name="Ann").benched
    assert not Post.objects.exists()
    assert tg.expect(table.gm, "On the bench: Ann")
    assert sum("no longer in the group" in each.text for each in tg.messages(table.gm)) == 1


def test_an_onlooker_cannot_use_up_the_games_messages(tg, table, settings, monkeypatch):
    settings.TELEGRAM_FLOOD_LIMITS = True
    monkeypatch.setattr(throttle.ONLOOKERS, "_recent", {})
    onlooker = tg.user("Idler")
    for _ in range(60):
        table.say(onlooker, "/r", date=1)
    for _ in range(10):
        table.say(table.anna, "/r d6", date=1)
    table.settle()
    assert sum("Idler" in each.text for each in tg.messages(table.chat)) == ONLOOKER_COMMANDS_A_MINUTE
    assert sum("🎲 Ann" in each.text for each in tg.messages(table.chat)) == 10
