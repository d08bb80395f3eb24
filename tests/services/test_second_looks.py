"""A preview across a restart, and a forecast beside the running bot."""

from tests.services.running_bot import RunningBot


def test_a_preview_outlasts_a_restart_and_a_forecast_arrives_in_private(tg, bot, table):
    table.ask(table.gm, "/spawn Orc, Axe 3", "Orc")
    tg.say(table.gm, table.chat, "/forecast")
    result = tg.expect(table.gm, "1000 fights", timeout=90)
    assert "Win: " in result.text and "Working" not in result.text
    assert [each for each in tg.messages(table.chat) if "Win" in each.text] == []

    table.ask(table.gm, "/as Orc: /fight Ann, Axe", "Orc")
    table.say(table.gm, "/preview")
    previewed = tg.expect(table.gm, "will end").text
    bot.stop()
    restarted = RunningBot().start()
    try:
        report = table.ask(table.gm, "/endturn", "Turn 1 is over").text
    finally:
        restarted.stop()
    rolls = [line for line in previewed.splitlines() if "[" in line]
    assert rolls and all(line in report for line in rolls)
