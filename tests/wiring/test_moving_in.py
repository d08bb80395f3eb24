"""`prival sheets`, `prival export --format xlsx` and `prival history`."""

import subprocess

from tests.files.exports import save, write_chat, write_message
from tests.files.spreadsheets import GAME


def test_spreadsheets_and_history_by_the_command_line(home):
    (home.folder / "game.yaml").write_text(GAME, encoding="utf-8")
    (home.folder / "gear.csv").write_text("Оружие;Урон;Вес\nТопор;1к8;2", encoding="cp1251")
    home.run("import", "game.yaml", "--chat", "-5")
    assert "Nothing has changed" in home.run("sheets", "--chat", "-5", "gear.csv", "--dry-run").stdout
    assert "1 new" in home.run("sheets", 1, "gear.csv", "--kind", "items").stdout
    assert home.sql("SELECT damage FROM campaign_item WHERE name = 'Топор'") == [("1d8",)]
    with (home.folder / "all.xlsx").open("wb") as book:
        subprocess.run([*home.program, "export", "1", "--format", "xlsx"], env=home.env, stdout=book, check=True)
    assert "Nothing has changed" in home.run("sheets", 1, "all.xlsx").stdout

    chats = [write_chat([write_message(1, "Hi")], "Mum", 1), write_chat([write_message(1, "I run.")])]
    path = save(home.folder, {"chats": {"list": chats}})
    assert "--from" in home.run("history", 1, path, status=2).stderr
    assert "1 post added" in home.run("history", 1, path, "--from", "the crawl", "--author", "Vera=ann").stdout
    assert home.sql("SELECT turn, author, text FROM campaign_post") == [(0, "Ann", "I run.")]
