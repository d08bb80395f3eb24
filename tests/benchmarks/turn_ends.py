from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import call_inside


def measure(workshop):
    count, home = workshop.sized(10_000), workshop.install()
    call_inside(home, "seeding.seed", -1, count, True)
    yield Figure(
        "A turn's end, against a bare transaction", *call_inside(home, "inside.end_due_turns", count), "ms", at_most=4
    )
