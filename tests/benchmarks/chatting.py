"""A bot behind the fake Bot API, and the clock on its replies."""

import time

from tests.benchmarks.workshop import call_inside
from tests.services.fake_telegram import FakeTelegram


class ServedGames:
    """`prival up` with a campaign in each of some chats, and with `due` more whose turns are all due."""

    def __init__(self, workshop, chats=1, due=0):
        self.tg = workshop.enter_context(FakeTelegram())
        self.player = self.tg.user("Anna")
        self.chats = [self.tg.group() for _ in range(chats)]
        self.home = workshop.install(**self.tg.env)
        call_inside(self.home, "seeding.seed", self.chats[0].id, chats, False)
        if due:
            self.due = [self.tg.group() for _ in range(due)]
            call_inside(self.home, "seeding.seed", self.due[0].id, due, True)

    def start(self):
        self.process = self.home.serve().wait_for("The bot is running")
        return self

    def roll(self):
        return time_roll(self.tg, self.player, self.chats[0])

    def flood(self, count):
        """Offer so many rolls at once, over all the chats. Returns the seconds until the last reply."""
        sent, start = len(self.tg.sent), time.perf_counter()
        for number in range(count):
            self.tg.say(self.player, self.chats[number % len(self.chats)], "/r 2d6+3")
        self.tg.wait(lambda: len(self.tg.sent) >= sent + count, timeout=600)
        return self.tg.sent[-1].at - start


def time_roll(tg, player, chat):
    """Milliseconds from offering `/r` to receiving its reply. The pause lets the bot's last work finish."""
    time.sleep(0.02)
    sent, start = len(tg.sent), time.perf_counter()
    tg.say(player, chat, "/r 2d6+3")
    reply = tg.wait(lambda: next((each for each in tg.sent[sent:] if each.chat_id == chat.id), None))
    assert "🎲" in reply.text, reply.text
    return 1000 * (reply.at - start)
