from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import call_inside


def measure(workshop):
    home, posts = workshop.install(), workshop.sized(100_000)
    yield Figure("A turn against 200 NPCs, against 20", *call_inside(home, "inside.compare_hordes"), "ms", at_most=12)
    measured = call_inside(home, "inside.compare_hordes", (200, 200), True)
    yield Figure("The same turn at a distance, against with none", *measured, "ms", at_most=1.5)
    large, small = (
        call_inside(home, "inside.export", call_inside(home, "inside.fill", size)) for size in (posts, posts // 10)
    )
    yield Figure("Export of 100,000 posts, against 10,000", large[0], small[0], "s", at_most=12)
    yield Figure("Its peak memory", large[1], small[1], "MB", at_most=1.1)
