"""`/place` and `/item`: locations and items, made or changed from the chat."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import translation

from campaign.actions.edits import Editor
from campaign.language import LANGUAGES, Phrase
from campaign.models import Item as ItemRow
from campaign.models import Location as LocationRow
from campaign.models.editable import list_editable
from campaign.narration.refusals import WordedRefusal
from campaign.parsing.args import Args, Option
from campaign.rules.common.rows import Item, Location
from telegram_bot.routing.choices import OFF, WHO, list_catalogue, list_locations, make_creator
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import GM, command

_ALSO_CALLED = {
    "ranged": ("дальний бой", "дальнее", "огнестрельное"),
    "melee": ("ближнее", "холодное"),
    "aid": ("медицина", "лечение"),
}


@command(
    "place",
    "локация",
    "место",
    summary=Phrase("Создать или изменить локацию", "Create or change a location"),
    topic="world",
    examples=[Phrase("/place Чердак, потеря ПС 1d4, открыта", "/place Attic, drain 1d4, open")],
    role=GM,
)
def place(ctx: CommandContext) -> None:
    row = ctx.args.choose_exactly(
        Phrase("Какая локация?", "Which location?"), list_locations(ctx), make_creator(ctx, Location)
    )
    _edit(ctx, LocationRow, row.id)


@command(
    "item",
    "предмет",
    summary=Phrase("Создать или изменить предмет", "Create or change an item"),
    topic="world",
    examples=[Phrase("/item Лом, навык Взлом", "/item Crowbar, skill Burglary")],
    role=GM,
)
def item(ctx: CommandContext) -> None:
    row = ctx.args.choose_exactly(Phrase("Какой предмет?", "Which item?"), list_catalogue(ctx), make_creator(ctx, Item))
    _edit(ctx, ItemRow, row.id)


def _edit(ctx: CommandContext, model: type[models.Model], row_id: int) -> None:
    """Read `field value` pairs, by the fields' own names or their labels in the forms. The next lines describe it."""
    fields = [
        each for each in list_editable(model, ctx.session.campaign.system) if not isinstance(each, models.JSONField)
    ]
    options = [_name_in_every_language(ctx, each, each.name, each.verbose_name) for each in fields]
    values: dict[str, Any] = {"description": ctx.take_description()} if ctx.update.note else {}
    while not ctx.args.empty or not (values or (ctx.state.events and not ctx.args.bare)):
        field = ctx.args.choose(Phrase("Что задать?", "Set what?"), options)
        values[field.attname] = _read_field(
            ctx, field, ctx.args if ctx.args.empty else Args(_take_part(ctx, field), ctx.args.answers)
        )
    editor = Editor(ctx.session)
    editor.save(str(model._meta.model_name), row_id, values)
    editor.finish()


def _take_part(ctx: CommandContext, field: "models.Field[Any, Any]") -> str:
    if isinstance(field, models.BooleanField):
        return "off" if ctx.args.flag(*OFF, "false") else "on"
    return ctx.args.text(WHO)


def _read_field(ctx: CommandContext, field: "models.Field[Any, Any]", args: Args) -> Any:
    with translation.override(ctx.reader.language):
        prompt = Phrase.alike("{name}? {help}")(name=str(field.verbose_name), help=str(field.help_text))
        if isinstance(field, models.BooleanField):
            switch = [Option(True, "on", label=Phrase("Да", "Yes")), Option(False, "off", label=Phrase("Нет", "No"))]
            return args.choose(prompt, switch) if ctx.args.bare or not args.empty else True
        if field.is_relation:
            return args.choose(prompt, list_catalogue(ctx)).id
        if field.choices:
            return args.choose(prompt, [_name_in_every_language(ctx, key, key, label) for key, label in field.choices])
        written = args.rest(prompt)
        try:
            return field.clean(field.get_default() if written.lower() in OFF else written.replace("−", "-"), None)
        except ValidationError as error:
            raise WordedRefusal(
                Phrase.alike("{name}: {why}")(name=str(field.verbose_name), why=error.messages)
            ) from error


def _name_in_every_language(ctx: CommandContext, value: Any, code: str, label: object) -> Option[Any]:
    labels = {}
    for language in LANGUAGES:
        with translation.override(language):
            labels[language] = str(label)
    return Option(value, code, (*labels.values(), *_ALSO_CALLED.get(code, ())), labels[ctx.reader.language])
