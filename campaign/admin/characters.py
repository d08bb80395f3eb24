"""Sheets, and what can be done to many at once."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from unfold.widgets import UnfoldAdminTextInputWidget

from campaign.actions.people import find_or_await
from campaign.actions.session import Session
from campaign.admin.access import require_current
from campaign.admin.base import DeskAdmin, DeskInline
from campaign.admin.forms import DeskForm
from campaign.admin.site import site
from campaign.admin.world import HoldingInline
from campaign.language import get_web_language, web
from campaign.limits import AMOUNT_LENGTH, LARGEST_NUMBER, SPAWN_COUNT
from campaign.models import Character, Effect, Skill
from campaign.models.fields import validate_amount
from campaign.narration.terms import read_effect, spell_effect
from campaign.rules.common import creatures, inventory, places, rulings
from campaign.rules.common.state import Character as Sheet
from campaign.rules.common.system import SYSTEMS
from campaign.rules.common.table import Table

Job = Callable[[Table, list[Sheet], dict[str, Any]], None]


class NamedEffectForm(DeskForm):
    """Built-in effects are shown and typed by their names in the reader's language."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if name := self.initial.get("name"):
            self.initial["name"] = spell_effect(name, get_web_language())

    def clean_name(self) -> str:
        return read_effect(self.cleaned_data["name"])


class SkillInline(DeskInline):
    model = Skill


class EffectInline(DeskInline):
    model = Effect
    form = NamedEffectForm


class SheetForm(DeskForm):
    invited = forms.CharField(
        label=web("Другой игрок", "Another player"),
        help_text=web(
            "@имя в Telegram, если его нет в списке выше.", "A Telegram @username, if they are not listed above."
        ),
        required=False,
        widget=UnfoldAdminTextInputWidget,
    )


class RoleFilter(admin.SimpleListFilter):
    title = web("кто", "who")
    parameter_name = "who"
    _FILTERS: dict[str, tuple[str, dict[str, object]]] = {
        "pcs": (web("герои", "PCs"), {"pc": True}),
        "npcs": (web("существа в локациях", "NPCs in locations"), {"pc": False, "location__isnull": False}),
        "hidden": (web("скрытые", "hidden"), {"hidden": True}),
        "bestiary": (web("бестиарий", "the bestiary"), {"location": None}),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self._FILTERS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**self._FILTERS.get(self.value() or "", ("", {}))[1])


class PlaceFilter(admin.SimpleListFilter):
    title = web("локация", "location")
    parameter_name = "place"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name) for name in require_current(request).locations.values_list("name", flat=True)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(location__name=self.value()) if self.value() else queryset


def _make_amount_fields() -> dict[str, forms.Field]:
    return {
        "what": forms.ChoiceField(
            label=web("Что", "What"), choices=[("hp", web("ОЗ", "HP")), ("psyche", web("ПС", "Psyche"))]
        ),
        "amount": forms.CharField(
            label=web("Сколько", "How much"),
            help_text=web("Число или кубы; каждому бросается отдельно.", "A number or dice, rolled for each."),
            max_length=AMOUNT_LENGTH,
            validators=[validate_amount],
        ),
    }


def _shift(sign: str) -> Job:
    def shift(table: Table, sheets: list[Sheet], data: dict[str, Any]) -> None:
        if data["what"] == "hp":
            rulings.rule_hp(table, sheets, sign, data["amount"], fire=data.get("fire", False))
        else:
            rulings.rule_psyche(table, sheets, sign, data["amount"])

    return shift


@admin.register(Character, site=site)
class CharacterAdmin(DeskAdmin):
    form = SheetForm
    list_display = ["name", "show_role", "location", "show_state"]
    list_select_related = ["location", "player"]
    list_filter = [RoleFilter, PlaceFilter]
    search_fields = ["name"]
    ordering = ["-pc", "id"]
    inlines = [SkillInline, HoldingInline, EffectInline]
    actions = ["harm", "heal", "move", "give", "reveal", "spawn", "remove"]
    sections = {
        web("Здоровье и рассудок", "Body and mind"): (
            "status",
            "hp",
            "max_hp",
            "burns",
            "psyche",
            "max_psyche",
            "horror",
        ),
        web("Игрок и видимость", "Player and visibility"): ("pc", "player", "invited", "hidden", "benched", "notes"),
    }

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_fields(request, obj), "invited"]

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "status":
            kwargs["choices"] = [
                each for each in db_field.choices if each[0] in SYSTEMS[require_current(request).system].statuses
            ]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def prepare(self, session: Session, form: DeskForm) -> dict[str, Any]:
        values = form.list_changes()
        if invited := form.cleaned_data["invited"]:
            values["player_id"] = find_or_await(invited).id
        if not form.instance.pk:
            system = SYSTEMS[session.campaign.system]
            defaults = system.pc_defaults if values["pc"] or values["player_id"] else system.npc_defaults
            values |= {
                name: defaults[name]
                for name in ("hp", "psyche")
                if name in defaults and values.get(name) is None and values.get(f"max_{name}") is None
            }
        return values

    @admin.display(description=web("кто", "who"))
    def show_role(self, character: Character) -> str:
        if character.pc:
            return str(character.player or web("герой без игрока", "PC with no player"))
        return web("существо", "NPC") if character.location_id else web("бестиарий", "bestiary")

    @admin.display(description=web("состояние", "state"))
    def show_state(self, character: Character) -> str:
        parts = [
            character.get_status_display(),
            character.hidden and web("скрыт", "hidden"),
            character.benched and web("в запасе", "benched"),
            character.max_hp and f"{web('ОЗ', 'HP')} {character.hp}/{character.max_hp}",
            character.max_psyche and f"{web('ПС', 'psyche')} {character.psyche}/{character.max_psyche}",
        ]
        return " · ".join(str(part) for part in parts if part)

    def _ask(
        self, request: HttpRequest, rows: QuerySet[Character], title: str, fields: dict[str, forms.Field], job: Job
    ) -> HttpResponse:
        chosen = list(rows)

        def run(session: Session, data: dict[str, Any]) -> None:
            job(session.table, session.table.characters(id=tuple(row.id for row in chosen)), data)

        return self.run_on(request, chosen, title, type("Form", (forms.Form,), fields), run)

    def _make_place_field(self, request: HttpRequest) -> forms.Field:
        return forms.ModelChoiceField(require_current(request).locations.all(), label=web("Куда", "Where"))

    @admin.action(description=web("Ранить или напугать", "Harm"))
    def harm(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        fire = forms.BooleanField(label=web("Огнём", "With fire"), required=False)
        return self._ask(request, rows, web("Отнять", "Harm"), _make_amount_fields() | {"fire": fire}, _shift("-"))

    @admin.action(description=web("Вылечить или успокоить", "Heal"))
    def heal(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        return self._ask(request, rows, web("Вернуть", "Heal"), _make_amount_fields(), _shift("+"))

    @admin.action(description=web("Переместить", "Move"))
    def move(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        def move(table: Table, sheets: list[Sheet], data: dict[str, Any]) -> None:
            places.move(table, sheets, table.location(data["place"].id))

        return self._ask(request, rows, web("Переместить", "Move"), {"place": self._make_place_field(request)}, move)

    @admin.action(description=web("Дать предмет", "Give an item"))
    def give(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        def give(table: Table, sheets: list[Sheet], data: dict[str, Any]) -> None:
            for sheet in sheets:
                inventory.grant(table, sheet, table.item(data["item"].id), data["count"])

        fields: dict[str, forms.Field] = {
            "item": forms.ModelChoiceField(
                require_current(request).items.order_by("name"), label=web("Предмет", "Item")
            ),
            "count": forms.IntegerField(
                label=web("Сколько каждому", "How many each"), initial=1, min_value=1, max_value=LARGEST_NUMBER
            ),
        }
        return self._ask(request, rows, web("Дать", "Give"), fields, give)

    @admin.action(description=web("Показать игрокам", "Reveal"))
    def reveal(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        return self._ask(
            request, rows, web("Показать", "Reveal"), {}, lambda table, sheets, _: creatures.reveal(table, sheets)
        )

    @admin.action(description=web("Вывести копии", "Spawn copies"))
    def spawn(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        taken = list(require_current(request).characters.values_list("name", flat=True))

        def spawn(table: Table, sheets: list[Sheet], data: dict[str, Any]) -> None:
            creatures.check_room(len(taken), len(sheets) * data["count"])
            for sheet in sheets:
                names = creatures.name_copies(sheet.name, data["count"], taken)
                taken.extend(names)
                copies = [creatures.make_fresh_copy(table, sheet, name) for name in names]
                creatures.bring_in(table, copies, table.location(data["place"].id), hidden=data["hidden"])

        fields: dict[str, forms.Field] = {
            "place": self._make_place_field(request),
            "count": forms.IntegerField(
                label=web("Сколько каждого", "How many of each"), initial=1, min_value=1, max_value=SPAWN_COUNT
            ),
            "hidden": forms.BooleanField(label=web("Скрыто", "Hidden"), required=False),
        }
        return self._ask(request, rows, web("Вывести", "Spawn"), fields, spawn)
