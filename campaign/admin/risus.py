"""The Risus game at the desk: essence and materials as words, starting forms, and the evolution graph."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from campaign.actions.edits import Editor
from campaign.actions.reading import read_table
from campaign.actions.session import Session
from campaign.admin.access import find_current
from campaign.admin.base import DeskAdmin
from campaign.admin.games import DESKS, GameDesk, MenuItem, Worded
from campaign.admin.site import site
from campaign.files.risus import NO_FREE_PATH
from campaign.language import Phrase, get_web_language, web
from campaign.models.risus import Evolution, StartingForm
from campaign.narration.refusals import Refused
from campaign.narration.risus.sheet import show_tally
from campaign.rules.common.state import same_name, simplify_name
from campaign.rules.common.table import AnyTable
from campaign.rules.risus import state
from campaign.rules.risus.growth import add_essence, list_cost, list_costly_forms

_PAIR = re.compile(r"\s*(\S.{0,63}?)[\s:]+([0-9]{1,6})\s*(?:[,;]|$)")
_NOT_A_TALLY = Phrase(
    "«{text}»: нужны пары через запятую, например «огонь 3».",
    "“{text}”: write pairs with commas between, such as “fire 3”.",
)
_NO_ITEM = Phrase("В каталоге нет предмета «{name}».", "The catalogue has no item “{name}”.")
_WIDTH, _HEIGHT, _STEP_ACROSS, _STEP_DOWN = 190, 46, 240, 60


def _read_tally(text: str) -> dict[str, int]:
    tally: dict[str, int] = {}
    for name, amount in _PAIR.findall(text):
        add_essence(tally, name, int(amount))
    if _PAIR.sub("", text).strip():
        raise Refused(_NOT_A_TALLY(text=text[:80]))
    return tally


def _write_tally(tally: Iterable[tuple[str, int]]) -> str:
    return ", ".join(show_tally(tally))


def _save_essence(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    editor.save(table, row_id, {"essence": _read_tally(text)})


def _save_materials(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    items, materials = list(session.campaign.items.values_list("id", "name")), {}
    for name, count in _read_tally(text).items():
        item_id = next((item_id for item_id, known in items if same_name(known, name)), None)
        if item_id is None:
            raise Refused(_NO_ITEM(name=name))
        materials[f"@item:{item_id}"] = count
    editor.save(table, row_id, {"materials": materials})


def draw_graph(table: AnyTable) -> dict[str, Any]:
    """Forms stand in columns by their distance from a starting one, each level with its first path."""
    paths: Sequence[state.Evolution] = table.select(state.Evolution)
    names = {simplify_name(name): name for path in paths for name in (path.source, path.target)}
    targets = {simplify_name(path.target) for path in paths}
    costly = {simplify_name(form) for form in list_costly_forms(table)}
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
                (simplify_name(p.target), depth + 1, _write_tally(list_cost(table, p)) or web("даром", "free"))
                for p in reversed(onward)
            ]
            rows += not onward
    edges = []
    for path in paths:
        (x, y), (to_x, to_y) = spots[simplify_name(path.source)], spots[simplify_name(path.target)]
        x, y, to_y = x + _WIDTH, y + _HEIGHT // 2, to_y + _HEIGHT // 2
        edges.append(
            (f"M{x} {y} C{x + 30} {y} {to_x - 30} {to_y} {to_x} {to_y} m-7 -4 l7 4 l-7 4", not list_cost(table, path))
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


@admin.register(Evolution, site=site)
class EvolutionAdmin(DeskAdmin):
    list_display = ["__str__", "skill"]
    list_before_template = "desk/evolutions.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        campaign = find_current(request)
        return super().changelist_view(
            request, {"graph": campaign and campaign.system == "risus" and draw_graph(read_table(campaign))}
        )


@admin.register(StartingForm, site=site)
class StartingFormAdmin(DeskAdmin):
    list_display = ["name", "covers"]


_ESSENCE = Worded(
    web("Эссенция", "Essence"),
    web("Виды и количества: базовая 10, огонь 3.", "Kinds and amounts: basic 10, fire 3."),
    lambda table, row: _write_tally(row.essence.items()),
    _save_essence,
)
DESKS["risus"] = GameDesk(
    worded={
        **{(table, "essence"): _ESSENCE for table in ("character", "location", "evolution")},
        ("evolution", "materials"): Worded(
            web("Материалы", "Materials"),
            web("Предметы из каталога: Уголёк 2, Кость 1.", "Items of the catalogue: Ember 2, Bone 1."),
            lambda table, path: _write_tally(
                (table.item(item_id).name, count) for item_id, count in path.materials.items()
            ),
            _save_materials,
        ),
    },
    menu=[
        MenuItem(web("Эволюции", "Evolutions"), "account_tree", "admin:campaign_evolution_changelist"),
        MenuItem(web("Начальные формы", "Starting forms"), "skull", "admin:campaign_startingform_changelist"),
    ],
    sections={
        "campaign": {
            web("Бой и развитие", "Fights and growth"): (
                "exchanges_per_turn",
                "trainings_per_turn",
                "donations_per_skill",
            )
        }
    },
    unused=frozenset(
        {
            ("campaign", "rest_hp"),
            ("campaign", "bleed_out"),
            ("effect", "hp"),
            *(("character", name) for name in ("hp", "max_hp", "burns")),
        }
    ),
    columns={"item": ("dice", "required")},
)
