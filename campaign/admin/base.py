"""The one base class. It shows a GM only their own campaigns, and sends every save and deletion through an action."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import IntegrityError, models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminTextInputWidget

from campaign.actions.edits import Editor
from campaign.actions.session import Session
from campaign.admin.access import act_at_desk, explain_for_web, find_current, open_campaign, require_current
from campaign.admin.forms import DeskForm, DeskFormSet
from campaign.admin.game_desk import WordsField, get_game_desk
from campaign.admin.site import show_form
from campaign.language import web
from campaign.models import Campaign, Person
from campaign.models.editable import list_editable
from campaign.rules.common.rows import Holder, Row
from campaign.rules.refusal import Refusal
from campaign.storage.sql_store import read_state
from campaign.storage.writer import write
from campaign.views.numbers import read_number
from campaign.views.own_campaigns import list_visible

_CLASH = web(
    "Такая запись уже есть. Обновите страницу и измените её.", "There is such a row already. Reload, and change that."
)
_WORDS = "_words"


class Scoped:
    """What a model's admin and its inlines share: rights, fields of this game alone, and choices of this campaign."""

    model: type[models.Model]
    form = DeskForm
    leaving: Sequence[str] = ()

    @property
    def table(self) -> str:
        return str(self.model._meta.model_name)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        campaign = find_current(request)
        return campaign is not None and vars(self.model).get("GAME", campaign.system) == campaign.system

    has_module_permission = has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        system = require_current(request).system
        desk = get_game_desk(system)
        return [
            field.name
            for field in list_editable(self.model, system)
            if field.name not in self.leaving
            and (self.table, field.name) not in desk.unused
            and not isinstance(field, models.JSONField)
        ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)  # type: ignore[misc]
        if isinstance(field, forms.ModelChoiceField):
            if isinstance(field.widget, RelatedFieldWidgetWrapper):
                field.widget = field.widget.widget
            campaign, related = require_current(request), db_field.related_model
            rows = (
                list_people(campaign)
                if related is Person
                else related.objects.filter(campaign=campaign).order_by("name")
            )
            field.queryset = rows
            # One query serves every row of an inline.
            known = vars(request).setdefault("choices", {})
            if related not in known:
                known[related] = [("", "—"), *((row.pk, str(row)) for row in rows)]
            field.choices = known[related]
        return field


def list_people(campaign: Campaign) -> models.QuerySet[Person]:
    players = campaign.characters.filter(pc=True).values("player_id")
    return Person.objects.filter(models.Q(id__in=players) | models.Q(id__in=campaign.gms.values("id"))).order_by("id")


class DeskInline(Scoped, TabularInline):  # type: ignore[misc]
    formset = DeskFormSet
    extra = 0
    hide_title = True


class DeskAdmin(Scoped, ModelAdmin):  # type: ignore[misc]
    change_form_before_template = "desk/form_top.html"
    change_form_after_template = "desk/form_silence.html"
    actions: Sequence[Any] = ["remove"]
    show_full_result_count = False
    list_per_page = 50
    warn_unsaved_form = True
    ordering: Sequence[str] = ["id"]
    sections: dict[str, Sequence[str]] = {}

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = super().get_queryset(request).filter(campaign=find_current(request))
        return rows

    def open_row(self, request: HttpRequest, object_id: str) -> Any:
        """Any row of the GM's campaigns may be opened, and puts its campaign on the desk."""
        rows = self.model._default_manager.filter(campaign__in=list_visible(request))
        row: Any = rows.filter(pk=read_number(object_id)).first()
        if row is None:
            raise Http404
        open_campaign(request, row.campaign_id)
        return row

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return [*self.list_display, *get_game_desk(require_current(request).system).columns.get(self.table, ())]

    def list_words_fields(self, request: HttpRequest) -> dict[str, WordsField]:
        fields = get_game_desk(require_current(request).system).words_fields
        return {f"{name}{_WORDS}": each for (table, name), each in fields.items() if table == self.table}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        names = [*self.get_fields(request, obj), *self.list_words_fields(request)]
        sections = {**self.sections, **get_game_desk(require_current(request).system).sections.get(self.table, {})}
        placed = {name for fields in sections.values() for name in fields}
        rest = [name for name in names if name.removesuffix(_WORDS) not in placed]
        groups = [
            (title, [name for each in fields for name in (each, each + _WORDS) if name in names])
            for title, fields in sections.items()
        ]
        return [(title, {"fields": fields}) for title, fields in [(None, rest), *groups] if fields]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        fields: dict[str, Any] = {"refusal": vars(request).get("refusal", "")}
        for name, words_field in self.list_words_fields(request).items():
            state = read_state(require_current(request))
            shown = words_field.show(state, state.get(find_kind(self.table), obj.pk)) if obj else ""
            fields[name] = forms.CharField(
                label=words_field.label,
                help_text=words_field.help,
                initial=shown,
                required=False,
                max_length=2000,
                widget=UnfoldAdminTextInputWidget,
            )
        return super().get_form(request, obj, change, form=type("Form", (self.form,), fields), **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if find_current(request) is None:
            return redirect("admin:campaign_campaign_changelist")
        context = {"title": self.model._meta.verbose_name_plural, **(extra_context or {})}
        view = partial(super().changelist_view, request, context)
        response: HttpResponse = write(view) if request.method == "POST" else view()
        return response

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.open_row(request, object_id) if object_id else None
        context = {"desk": require_current(request), "show_save_and_add_another": not row}
        context |= {"title": str(row), "parent": self._describe_list()} if row else {}
        view = partial(super().changeform_view, request, object_id, form_url, context | (extra_context or {}))
        response: HttpResponse
        try:
            response = write(view) if request.method == "POST" else view()
        except (Refusal, IntegrityError) as error:
            vars(request)["refusal"] = explain_for_web(error) if isinstance(error, Refusal) else str(_CLASH)
            response = write(view)
        return response

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """The row is saved with its inlines, as one journal entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with act_at_desk(request, require_current(request)) as session:
            editor, values = Editor(session), self.prepare(session, form)
            row_id = form.instance.pk = (
                editor.save(self.table, form.instance.pk, values) if values else form.instance.pk
            )
            for formset in formsets:
                _save_inline(editor, formset, row_id)
            for name, words_field in self.list_words_fields(request).items():
                if name in form.changed_data:
                    words_field.save(session, editor, self.table, row_id, form.cleaned_data[name])
            editor.finish()

    def prepare(self, session: Session, form: DeskForm) -> dict[str, Any]:
        return form.list_changes()

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.open_row(request, object_id)
        if not self.has_delete_permission(request, row):
            raise Http404
        return self._confirm_removal(request, [row])

    @admin.action(description=web("Удалить", "Delete"))
    def remove(self, request: HttpRequest, rows: models.QuerySet[Any]) -> HttpResponse:
        return self._confirm_removal(request, list(rows))

    def _confirm_removal(self, request: HttpRequest, rows: list[Any]) -> HttpResponse:
        def remove(session: Session, _: object) -> None:
            editor = Editor(session)
            for row in rows:
                editor.delete(self.table, row.pk)
            editor.finish()

        title = web("Удалить", "Delete")
        note = web("Вернуть удалённое можно в журнале.", "The journal can bring it back.")
        return self.run_on(request, rows, title, forms.Form, remove, danger=True, note=note)

    def run_on(
        self,
        request: HttpRequest,
        rows: Sequence[Any],
        title: str,
        make_form: Any,
        job: Any,
        note: str = "",
        **context: Any,
    ) -> HttpResponse:
        """Ask what an action on some rows needs, and then do it as one journal entry."""
        campaign, back = require_current(request), self._describe_list()["link"]
        form = make_form(request.POST if "apply" in request.POST else None)

        def run() -> None:
            with act_at_desk(request, campaign) as session:
                job(session, form.cleaned_data)

        if form.is_valid():
            try:
                write(run)
            except Refusal as refusal:
                form.add_error(None, explain_for_web(refusal))
            else:
                messages.success(request, web("Готово.", "Done."))
                return redirect(back)
        carried = [
            ("desk", campaign.id),
            ("action", request.POST.get("action", "")),
            *(("_selected_action", row.pk) for row in rows),
        ]
        lead = f"{', '.join(map(str, rows))}. {note}"
        return show_form(
            request, title, form=form, lead=lead, carried=carried, submit=title, back=back, silence=True, **context
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        self.open_row(request, object_id)
        return redirect("admin:journal", require_current(request).id)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {name: each for name, each in super().get_actions(request).items() if name != "delete_selected"}

    def construct_change_message(self, *args: Any, **kwargs: Any) -> str:
        return ""

    def log_addition(self, *args: Any) -> None:
        """The campaign's journal takes the place of Django's log."""

    log_change = log_addition

    def _describe_list(self) -> dict[str, Any]:
        return {
            "title": self.model._meta.verbose_name_plural,
            "link": reverse(f"admin:campaign_{self.table}_changelist"),
        }


def find_kind(table: str) -> type[Row]:
    return next(kind for base in (Row, Holder) for kind in base.__subclasses__() if vars(kind).get("TABLE") == table)


def _save_inline(editor: Editor, formset: Any, owner_id: int) -> None:
    table = formset.model._meta.model_name
    for form in sorted(formset.forms, key=lambda form: form not in formset.deleted_forms):
        if form in formset.deleted_forms:
            if form.instance.pk:
                editor.delete(table, form.instance.pk)
        elif form.has_changed():
            owner = {} if form.instance.pk else {formset.fk.attname: owner_id}
            editor.save(table, form.instance.pk, form.list_changes() | owner)
