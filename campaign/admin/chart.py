"""The chart of psyche by turn, as coordinates for an SVG."""

from collections.abc import Sequence
from typing import Any

from campaign.models import Campaign
from campaign.rules.common.references import refer_to
from campaign.rules.common.rows import Character

TURNS_SHOWN = 30
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 466, 12, 176
_COLOURS = ("#23908b", "#d9822b", "#7b61d9", "#d6455d", "#3b82d6", "#7f9a2c", "#b653b0", "#7a8496")


def draw_psyche(campaign: Campaign, pcs: Sequence[Character]) -> dict[str, Any] | None:
    """Each point is the psyche at a turn's end, and the last is the open turn as it stands."""
    pcs = [pc for pc in pcs if pc.max_psyche]
    ended = list(campaign.turns.order_by("-number").values_list("number", "psyche")[:TURNS_SHOWN])[::-1]
    if not pcs or not ended:
        return None
    turns = [*ended, (campaign.turn, {refer_to("character", pc.id): pc.psyche for pc in pcs})]
    top: int = max(*(pc.max_psyche or 0 for pc in pcs), *(value for _, values in turns for value in values.values()))
    across = [_LEFT + (_RIGHT - _LEFT) * index // (len(turns) - 1) for index in range(len(turns))]

    def lift(value: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * value // top

    def trace(key: str) -> str:
        return " ".join(
            f"{x},{lift(values[key])}" for x, (_, values) in zip(across, turns, strict=True) if key in values
        )

    return {
        "lines": [
            (pc.name, _COLOURS[n % len(_COLOURS)], trace(refer_to("character", pc.id))) for n, pc in enumerate(pcs)
        ],
        "levels": [(top * quarter // 4, lift(top * quarter // 4)) for quarter in range(5)],
        "turns": [(number, x) for x, (number, _) in zip(across, turns, strict=True)][:: 1 + len(turns) // 11],
    }
