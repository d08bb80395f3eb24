"""What can be done to many characters at once."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.actions.session import Session
from campaign.admin.access import require_current
from campaign.admin.base import DeskAdmin
from campaign.language import web
from campaign.limits import AMOUNT_LENGTH, LARGEST_NUMBER, SPAWN_COUNT
from campaign.models import Character
from campaign.models.fields import validate_amount
from campaign.rules.common import creatures, inventory, movement, rulings
from campaign.rules.common.game_state import GameState
from campaign.rules.common.rows import Character as Sheet

Job = Callable[[GameState, list[Sheet], dict[str, Any]], None]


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
    def shift(table: GameState, sheets: list[Sheet], data: dict[str, Any]) -> None:
        if data["what"] == "hp":
            rulings.rule_hp(table, sheets, sign, data["amount"], fire=data.get("fire", False))
        else:
            rulings.rule_psyche(table, sheets, sign, data["amount"])

    return shift


class BulkActions(DeskAdmin):
    actions = ["harm", "heal", "move", "give", "reveal", "spawn", "remove"]

    def _ask(
        self, request: HttpRequest, rows: QuerySet[Character], title: str, fields: dict[str, forms.Field], job: Job
    ) -> HttpResponse:
        chosen = list(rows)

        def run(session: Session, data: dict[str, Any]) -> None:
            job(session.state, session.state.characters(id=tuple(row.id for row in chosen)), data)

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
        def move(table: GameState, sheets: list[Sheet], data: dict[str, Any]) -> None:
            movement.move(table, sheets, table.location(data["place"].id))

        return self._ask(request, rows, web("Переместить", "Move"), {"place": self._make_place_field(request)}, move)

    @admin.action(description=web("Дать предмет", "Give an item"))
    def give(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        def give(table: GameState, sheets: list[Sheet], data: dict[str, Any]) -> None:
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
            request, rows, web("Показать", "Reveal"), {}, lambda state, sheets, _: creatures.reveal(state, sheets)
        )

    @admin.action(description=web("Вывести копии", "Spawn copies"))
    def spawn(self, request: HttpRequest, rows: QuerySet[Character]) -> HttpResponse:
        def spawn(state: GameState, sheets: list[Sheet], data: dict[str, Any]) -> None:
            place = state.location(data["place"].id)
            for sheet in sheets:
                creatures.spawn_copies(state, sheet, data["count"], place, hidden=data["hidden"])

        fields: dict[str, forms.Field] = {
            "place": self._make_place_field(request),
            "count": forms.IntegerField(
                label=web("Сколько каждого", "How many of each"), initial=1, min_value=1, max_value=SPAWN_COUNT
            ),
            "hidden": forms.BooleanField(label=web("Скрыто", "Hidden"), required=False),
        }
        return self._ask(request, rows, web("Вывести", "Spawn"), fields, spawn)
