"""A measurement beside its baseline, and the table that they make."""

import math
from dataclasses import dataclass

HEADER = "| Figure | Measured | Baseline | Ratio | Target | Holds |\n|---|--:|--:|--:|---|---|"


@dataclass(frozen=True)
class Figure:
    """The ratio is `value / baseline`. `problem` fails the figure whatever the ratio; with no bound it only informs."""

    name: str
    value: float
    baseline: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    problem: str = ""

    @property
    def ratio(self):
        return self.value / self.baseline

    @property
    def holds(self):
        return not self.problem and (self.at_least or 0) <= self.ratio <= (self.at_most or math.inf)

    def __str__(self):
        target = f"at most {self.at_most:g}" if self.at_most else f"at least {self.at_least:g}" if self.at_least else ""
        verdict = ("yes" if target else "") if self.holds else f"**no** {self.problem}".strip()
        cells = [self.name, self._show(self.value), self._show(self.baseline), f"{self.ratio:.2f}", target, verdict]
        return f"| {' | '.join(cells)} |"

    def _show(self, number):
        return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f} {self.unit}"


def percentile(samples, percent):
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]
