from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A check's outcome. The text of a failure says how to mend it."""

    check: str
    verdict: Literal["ok", "skip", "warn", "FAIL"]
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.check:<9} {self.text}"
