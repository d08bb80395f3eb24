from tests.benchmarks.figures import Figure
from tests.benchmarks.workshop import call_inside


def measure(workshop):
    for name, (old, new) in call_inside(workshop.install(), "inside.compare_ages", workshop.sized(100_000)).items():
        yield Figure(f"{name} in an old campaign, against a new one", old, new, "ms", at_most=1.25)
