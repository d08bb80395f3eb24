"""Forms that remember what they showed, so that saving writes only what the GM has changed since."""

from typing import Any

from django import forms
from django.db import models
from django.forms.models import BaseInlineFormSet

from campaign.language import web

_GONE = web(
    "Этой строки уже нет: пока форма была открыта, игра её убрала. Обновите страницу.",
    "This row is gone: the game removed it while the form was open. Reload the page.",
)


class DeskForm(forms.ModelForm):  # type: ignore[type-arg]
    # Why the rules refused the last try at saving.
    refusal = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 3

    def list_changes(self) -> dict[str, Any]:
        """Column values: all of them for a new row, else those that the GM has touched."""
        columns = {field.name: field for field in self.instance._meta.concrete_fields if not field.primary_key}
        names = self.changed_data if self.instance.pk else self.fields
        return {
            columns[name].attname: getattr(self.instance, columns[name].attname)
            for name in names
            if name in columns and name in self.cleaned_data
        }

    def clean(self) -> dict[str, Any]:
        """What was left alone is judged as it is now, and not as the form last saw it."""
        if self.instance.pk:
            for field in self.instance._meta.concrete_fields:
                if (
                    field.name in self.fields
                    and field.name not in self.changed_data
                    and field.name in (self._meta.fields or ())
                ):
                    self.errors.pop(field.name, None)
                    self.cleaned_data[field.name] = getattr(self.instance, field.name)
        for name in ("hp", "psyche"):
            now, maximum = self.cleaned_data.get(name), self.cleaned_data.get(f"max_{name}")
            if now and maximum and name not in self.changed_data:
                self.cleaned_data[name] = min(now, maximum)
        if self.refusal:
            raise forms.ValidationError(self.refusal)
        if getattr(self.instance, "gone", False) and self.changed_data and "DELETE" not in self.changed_data:
            self.add_error(self.changed_data[0], _GONE)
        return self.cleaned_data


class DeskFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
    """A row that the game has removed since the form was opened, such as an effect that ran out, is passed over."""

    def _existing_object(self, pk: Any) -> models.Model:
        found: models.Model = next((row for row in self.get_queryset() if row.pk == pk), None) or self.model()
        return found

    def _construct_form(self, i: int, **kwargs: Any) -> Any:
        form = super()._construct_form(i, **kwargs)  # type: ignore[misc]
        if i < self.initial_form_count() and not form.instance.pk:
            form.instance.gone = form.empty_permitted = True
            form.fields["id"] = forms.IntegerField(required=False, widget=forms.HiddenInput, disabled=True)
        return form

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            # The admin pairs the forms with these rows to draw them, and would leave out a form that has none.
            self._queryset = [form.instance if form.instance.pk else None for form in self.initial_forms]
