"""The evolution graph, laid out for drawing."""

from collections.abc import Iterable, Sequence
from typing import Any

from campaign.files.risus import NO_FREE_PATH
from campaign.language import get_web_language, web
from campaign.narration.risus.sheet import show_tally
from campaign.rules.common.game_state import AnyState
from campaign.rules.common.rows import simplify_name
from campaign.rules.risus.evolution import list_cost, list_costly_forms
from campaign.rules.risus.rows import Evolution

_WIDTH, _HEIGHT, _STEP_ACROSS, _STEP_DOWN = 190, 46, 240, 60


def write_tally(tally: Iterable[tuple[str, int]]) -> str:
    return ", ".join(show_tally(tally))


def draw_graph(state: AnyState) -> dict[str, Any]:
    """Forms stand in columns by their distance from a starting one, each level with its first path."""
    paths: Sequence[Evolution] = state.select(Evolution)
    names = {simplify_name(name): name for path in paths for name in (path.source, path.target)}
    targets = {simplify_name(path.target) for path in paths}
    costly = {simplify_name(form) for form in list_costly_forms(state)}
    spots: dict[str, tuple[int, int]] = {}
    prices: dict[str, str] = {}
    rows = 0
    for root in sorted(names, key=lambda name: name in targets):
        stack = [(root, 0, "")]
        while stack:
            form, depth, price = stack.pop()
            if form in spots:
                continue
            spots[form], prices[form] = (depth * _STEP_ACROSS + 1, rows * _STEP_DOWN + 1), price
            onward = [
                path for path in paths if simplify_name(path.source) == form and simplify_name(path.target) not in spots
            ]
            stack += [
                (simplify_name(p.target), depth + 1, write_tally(list_cost(state, p)) or web("даром", "free"))
                for p in reversed(onward)
            ]
            rows += not onward
    edges = []
    for path in paths:
        (x, y), (to_x, to_y) = spots[simplify_name(path.source)], spots[simplify_name(path.target)]
        x, y, to_y = x + _WIDTH, y + _HEIGHT // 2, to_y + _HEIGHT // 2
        edges.append(
            (f"M{x} {y} C{x + 30} {y} {to_x - 30} {to_y} {to_x} {to_y} m-7 -4 l7 4 l-7 4", not list_cost(state, path))
        )
    return {
        "nodes": [
            {"name": names[form], "price": prices[form], "x": x, "y": y, "costly": form in costly}
            for form, (x, y) in spots.items()
        ],
        "edges": edges,
        "width": max((x for x, _ in spots.values()), default=0) + _WIDTH + 2,
        "height": rows * _STEP_DOWN,
        "warnings": [NO_FREE_PATH(form=names[form]).text(get_web_language()) for form in sorted(costly)],
    }
