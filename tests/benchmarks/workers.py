import time

from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import call_inside
from tests.servers.waiting import wait_until


def measure(workshop):
    count = workshop.sized(10_000)
    one, two = (rate_workers(workshop, count, workers) for workers in (1, 2))
    yield Figure("Turn ends on PostgreSQL, 2 workers against 1", two, one, "a second", at_least=1.5)


def rate_workers(workshop, count, workers):
    server = workshop.install_server()
    call_inside(server, "seeding.seed", -1, count, True)
    server.sql("ANALYZE")
    processes = [server.start("worker", "--concurrency", 1).wait_for("is running") for _ in range(workers)]
    processes.append(server.start("beat"))

    def count_ended():
        return server.sql("SELECT count(*) FROM campaign_turn")[0][0]

    first, start = wait_until(count_ended, "the first turn to end"), time.perf_counter()
    wait_until(lambda: count_ended() == count, "every turn to end", timeout=3600, interval=1)
    seconds = time.perf_counter() - start
    for process in processes:
        process.kill()
    return (count - first) / seconds
