from statistics import median

from tests.benchmarks.chatting import Table
from tests.benchmarks.figures import Figure


def measure(workshop):
    table = Table(workshop, due=workshop.sized(10_000))
    table.home.sql("UPDATE campaign_campaign SET wake_at = NULL")
    table.start()
    idle = [table.roll() for _ in range(220)][20:]
    table.home.sql("UPDATE campaign_campaign SET wake_at = deadline")
    table.tg.expect(table.due[0], "окончен")
    busy = []
    while len(busy) < 500 and not table.due[-1].message_ids:
        busy.append(table.roll())
    yield Figure("`/r` while turns end, median, against idle", median(busy), median(idle), "ms", at_most=4)
