import random
import time
from statistics import median

from tests.benchmarks.chatting import ServedGames
from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import say


def measure(workshop):
    table, rng = ServedGames(workshop, due=workshop.sized(10_000)), random.Random(0)

    def roll():
        # The clock gives way for a moment after each update. Rolls in quick succession would find it standing still.
        time.sleep(rng.uniform(0.1, 0.2))
        return table.roll()

    def count_ended():
        return table.home.sql("SELECT count(*) FROM campaign_turn")[0][0]

    table.home.sql("UPDATE campaign_campaign SET wake_at = NULL")
    table.start()
    idle = [roll() for _ in range(220)][20:]
    table.home.sql("UPDATE campaign_campaign SET wake_at = deadline")
    table.tg.expect(table.due[0], "окончен")
    busy, first = [], count_ended()
    while len(busy) < 500 and count_ended() < len(table.due):
        busy.append(roll())
    ended = count_ended() - first
    say(f"{ended} turns ended during {len(busy)} rolls")
    assert ended > len(busy), "the clock was not busy"
    yield Figure("`/r` while turns end, median, against idle", median(busy), median(idle), "ms", at_most=4)
