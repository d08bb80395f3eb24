"""The Risus game at the desk: essence and materials as words, evolutions and starting forms."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.actions.edits import Editor
from campaign.actions.session import Session
from campaign.admin.access import find_current
from campaign.admin.base import DeskAdmin
from campaign.admin.game_desk import GameDesk, MenuItem, WordsField
from campaign.admin.risus_graph import draw_graph, write_tally
from campaign.language import Phrase, web
from campaign.models.risus import Evolution, StartingForm
from campaign.narration.refusals import WordedRefusal
from campaign.rules.common.rows import same_name
from campaign.rules.risus.evolution import add_essence
from campaign.storage.sql_store import read_state

_PAIR = re.compile(r"(\S.{0,63}?)[\s:]{1,3}([0-9]{1,6})\s?(?:[,;]|$)")
_NOT_A_TALLY = Phrase(
    "«{text}»: нужны пары через запятую, например «огонь 3».",
    "“{text}”: write pairs with commas between, such as “fire 3”.",
)
_NO_ITEM = Phrase("В каталоге нет предмета «{name}».", "The catalogue has no item “{name}”.")


def _read_tally(text: str) -> dict[str, int]:
    tally: dict[str, int] = {}
    text = " ".join(text.split())
    for name, amount in _PAIR.findall(text):
        add_essence(tally, name, int(amount))
    if _PAIR.sub("", text).strip():
        raise WordedRefusal(_NOT_A_TALLY(text=text[:80]))
    return tally


def _save_essence(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    editor.save(table, row_id, {"essence": _read_tally(text)})


def _save_materials(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    items, materials = list(session.campaign.items.values_list("id", "name")), {}
    for name, count in _read_tally(text).items():
        item_id = next((item_id for item_id, known in items if same_name(known, name)), None)
        if item_id is None:
            raise WordedRefusal(_NO_ITEM(name=name))
        materials[f"@item:{item_id}"] = count
    editor.save(table, row_id, {"materials": materials})


class EvolutionAdmin(DeskAdmin):
    list_display = ["__str__", "skill"]
    list_before_template = "desk/evolutions.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        campaign = find_current(request)
        return super().changelist_view(
            request, {"graph": campaign and campaign.system == "risus" and draw_graph(read_state(campaign))}
        )


class StartingFormAdmin(DeskAdmin):
    list_display = ["name", "covers"]


_ESSENCE = WordsField(
    web("Эссенция", "Essence"),
    web("Виды и количества: базовая 10, огонь 3.", "Kinds and amounts: basic 10, fire 3."),
    lambda state, row: write_tally(row.essence.items()),
    _save_essence,
)
DESK = GameDesk(
    words_fields={
        **{(table, "essence"): _ESSENCE for table in ("character", "location", "evolution")},
        ("evolution", "materials"): WordsField(
            web("Материалы", "Materials"),
            web("Предметы из каталога: Уголёк 2, Кость 1.", "Items of the catalogue: Ember 2, Bone 1."),
            lambda state, path: write_tally(
                (state.item(item_id).name, count) for item_id, count in path.materials.items()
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
    admins={Evolution: EvolutionAdmin, StartingForm: StartingFormAdmin},
)
