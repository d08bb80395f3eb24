"""An installation that the release left in mid-play goes on, as real processes on both databases."""

import gzip
from zipfile import ZipFile

import pytest
from ruamel.yaml import YAML

from tests.release.stored import ANNA, BORIS, D20_CHAT, GM, RELEASE, RISUS_CHAT, list_lost, read_rows
from tests.services.fake_telegram import FakeTelegram
from tests.services.telegram_world import Chat, User

TELL_EVERY_ENTRY = """
from types import SimpleNamespace
from campaign.models import Campaign, Entry, Post
from campaign.storage.post_search import list_authors, search_posts
from tests.random_games import check_words

for campaign in Campaign.objects.all():
    check_words(SimpleNamespace(campaign=campaign))
for post in Post.objects.exclude(author=""):
    assert post in search_posts(Post.objects.all(), post.campaign_id, post.text.upper().split())
    assert post.author in list_authors(post.campaign_id)
assert post
print(Entry.objects.count())
"""


@pytest.fixture(params=["database", "backup on SQLite", "backup on PostgreSQL"])
def upgraded(request):
    installation = request.getfixturevalue("server" if "PostgreSQL" in request.param else "blank")
    if request.param == "database":
        installation.data.mkdir()
        (installation.data / "prival.sqlite3").write_bytes(
            gzip.decompress((RELEASE / "prival.sqlite3.gz").read_bytes())
        )
        with ZipFile(RELEASE / "backup.zip") as backup:
            backup.extractall(installation.data, [name for name in backup.namelist() if name.startswith("uploads/")])
        installation.run("migrate")
    else:
        installation.run("restore", RELEASE / "backup.zip")
    return installation


def check_export(installation, campaign_id, name):
    yaml = YAML(typ="safe")
    assert list_lost(yaml.load(RELEASE / name), yaml.load(installation.run("export", campaign_id).stdout)) == []


def open_chats(tg):
    people = [User(number, name, name) for number, name in ((GM, "gm"), (ANNA, "anna"), (BORIS, "boris"))]
    groups = [Chat(number, "supergroup", "Table", {GM}, last_message_id=5000) for number in (D20_CHAT, RISUS_CHAT)]
    privates = [Chat(each.id, "private", each.name, bot_status="member") for each in people]
    tg.chats.update({chat.id: chat for chat in (*groups, *privates)})
    return *people, *groups


def test_the_games_open_whole_and_play_on(upgraded):
    assert int(upgraded.python(TELL_EVERY_ENTRY)) == len(read_rows("campaign_entry"))
    check_export(upgraded, 1, "d20.yaml")
    check_export(upgraded, 2, "risus.yaml")
    with FakeTelegram() as tg:
        gm, anna, boris, d20, risus = open_chats(tg)
        bot = upgraded.start("bot", **tg.env)

        # Mail that was waiting or held goes out, and its buttons work.
        tg.expect(gm, "Прячу ключ в сапог", timeout=90)
        tg.expect(boris, "прицел Санитар")
        tg.press(gm, tg.expect(risus, "asks to learn Dripping"), "Approve")
        tg.expect(risus, "learns Dripping")
        tg.press(anna, tg.expect(d20, "anna: Кому?"), "Борис")
        tg.expect(d20, "Какой предмет?")

        tg.ask(gm, d20, "/undo 49", "Отменена запись #49")
        tg.ask(gm, risus, "/undo 35", "Entry #35 is undone")
        assert upgraded.sql("SELECT count(*) FROM campaign_effect WHERE name = 'Damp'") == [(0,)]

        tg.say(gm, d20, "/amend /hp Анна, -1")
        assert "Отменить конец хода" in str(tg.expect(gm, "прежней версией").buttons)

        report = tg.ask(gm, d20, "/endturn", "Ход 7 окончен").text
        assert "Анна → Санитар" in report
        assert "Борис целится: Санитар" in report
        assert tg.expect(d20, "Свет гаснет").file
        assert "loses 1 die" in tg.ask(gm, risus, "/endturn", "Turn 3 is over").text
        assert bot.stop() == 0
        assert "Traceback" not in bot.output


def test_the_campaign_files_load_as_they_were_written(installation):
    for name in ("d20.yaml", "risus.yaml"):
        check_export(installation, installation.run("import", RELEASE / name).stdout.strip(), name)
