"""Looking things up: a sheet, an inventory, a location."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup, escape

from campaign.language import Voice, join_lines
from campaign.narration.common.harm import show_terms
from campaign.narration.common.world import show_count
from campaign.narration.messages import fold
from campaign.narration.terms import name_effect, show_standing
from campaign.rules.common.effects import EffectGained, find_threshold
from campaign.rules.common.standing import take_standing
from campaign.rules.common.state import Character, Holder, Location
from campaign.rules.common.table import AnyTable, Table

Lines = list[Markup]


@dataclass(frozen=True)
class SheetStyle:
    """A game's own part of what is looked up: the lines of a sheet and of a location, and the notes on a holding."""

    character: Callable[[AnyTable, Any, Voice], Lines]
    holding: Callable[[AnyTable, Any, Any, Voice], Lines]
    location: Callable[[AnyTable, Any, Voice], Lines]


STYLES: dict[str, SheetStyle] = {}


def show_glimpse(table: Table, character: Character, voice: Voice) -> Markup:
    """All that players may know of an NPC."""
    return join_lines([show_standing(take_standing(table, character), voice), character.description or None])


def show_sheet(table: Table, character: Character, voice: Voice) -> Markup:
    standing = replace(take_standing(table, character), effects=(), gauges=())
    lines: list[str | None] = [
        Markup("📜 ") + show_standing(standing, voice, with_place=bool(standing.location)),
        voice("🫥 Скрыт от игроков", "🫥 Hidden from the players") if character.hidden else None,
        voice("🪑 В запасе", "🪑 Benched") if character.benched else None,
        voice("🔥 Ожоги: −{n} к максимуму ОЗ", "🔥 Burns: −{n} to maximum HP", n=character.burns)
        if character.burns
        else None,
        *STYLES[table.system.name].character(table, character, voice),
    ]
    if effects := _list_effects(table, character, voice):
        lines.append(voice.fill("✨ {effects}", effects=effects))
    if character.inventory:
        lines.append(voice.fill("🎒 {items}", items=_list_names(table, character)))
    if character.horror and voice.secrets:
        lines.append(voice("😱 Ужас: {n}", "😱 Horror: {n}", n=character.horror))
    if prose := [text for text in (character.description, character.notes if voice.secrets else "") if text]:
        lines.append(fold(prose))
    return join_lines(lines)


def show_inventory(table: Table, character: Character, voice: Voice) -> Markup:
    lines = [Markup("🎒 <b>{}</b>").format(character.name)]
    for holding in character.inventory:
        item = table.item(holding.item_id)
        notes = STYLES[table.system.name].holding(table, character, holding, voice)
        notes += [Markup("<i>{}</i>").format(item.description)] if item.description else []
        lines.append(Markup(" · ").join([escape(f"• {show_count(item.name, holding.count)}"), *notes]))
    return join_lines(lines if character.inventory else [*lines, voice("Пусто.", "Nothing.")])


def show_location(table: Table, location: Location, voice: Voice) -> Markup:
    here = [each for each in table.characters(location_id=location.id) if each.in_play or voice.secrets]
    ways = [each.name for each in table.select(Location, open=True) if each is not location]
    lines: list[str | None] = [
        Markup("📍 <b>{}</b>").format(location.name),
        location.description or None,
        voice("🧠 Потеря ПС за ход: {n}", "🧠 Drain each turn: {n}", n=location.drain) if location.drain else None,
        *STYLES[table.system.name].location(table, location, voice),
        *(Markup("🫥 " if each.hidden else "• ") + show_standing(take_standing(table, each), voice) for each in here),
    ]
    if location.inventory:
        lines.append(voice("🎒 Здесь лежит: {items}", "🎒 Lying here: {items}", items=_list_names(table, location)))
    if ways:
        lines.append(voice("🚪 Можно пойти: {names}", "🚪 Open to you: {names}", names=ways))
    return join_lines(lines)


def _list_names(table: Table, holder: Holder) -> list[str]:
    return [show_count(table.item(holding.item_id).name, holding.count) for holding in holder.inventory]


def _list_effects(table: Table, character: Character, voice: Voice) -> Lines:
    who = table.who(character)
    threshold = find_threshold(table, character)
    lines = [show_terms(EffectGained.of(who, each), voice) for each in character.effects]
    if threshold:
        lines.insert(0, voice.fill("{name} ({n:+})", name=name_effect(threshold.name), n=threshold.modifier))
    return lines
