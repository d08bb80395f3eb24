"""Looking things up: a sheet, an inventory, a location."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from campaign.language import Voice, join_lines
from campaign.narration.common.harm import show_terms
from campaign.narration.common.world import show_count
from campaign.narration.game_words import Lines, get_game_words
from campaign.narration.messages import fold
from campaign.narration.vocabulary import name_effect, show_standing
from campaign.queries.sheets import Appearance, Belonging, Sheet, Surroundings


def show_appearance(appearance: Appearance, voice: Voice) -> Markup:
    if appearance.standing:
        heading = show_standing(appearance.standing, voice)
    else:
        heading = voice("<b>{name}</b> · сейчас не на виду", "<b>{name}</b> · out of sight", name=appearance.name)
    return join_lines([heading, appearance.description or None])


def show_sheet(system: str, sheet: Sheet, voice: Voice) -> Markup:
    standing = replace(sheet.standing, effects=(), gauges=())
    lines: list[str | None] = [
        Markup("📜 ") + show_standing(standing, voice, with_place=bool(standing.location)),
        voice("🫥 Скрыт от игроков", "🫥 Hidden from the players") if sheet.hidden else None,
        voice("🪑 В запасе", "🪑 Benched") if sheet.benched else None,
        voice("🔥 Ожоги: −{n} к максимуму ОЗ", "🔥 Burns: −{n} to maximum HP", n=sheet.burns) if sheet.burns else None,
        *get_game_words(system).sheet.character(sheet.details, voice),
    ]
    if effects := _list_effects(sheet, voice):
        lines.append(voice.fill("✨ {effects}", effects=effects))
    if sheet.belongings:
        lines.append(voice.fill("🎒 {items}", items=_list_names(sheet.belongings)))
    if sheet.horror:
        lines.append(voice("😱 Ужас: {n}", "😱 Horror: {n}", n=sheet.horror))
    if prose := [text for text in (sheet.description, sheet.notes) if text]:
        lines.append(fold(prose))
    return join_lines(lines)


def show_inventory(system: str, sheet: Sheet, voice: Voice) -> Markup:
    lines = [Markup("🎒 <b>{}</b>").format(sheet.standing.who.name)]
    for each in sheet.belongings:
        notes = get_game_words(system).sheet.holding(each.details, voice)
        notes += [Markup("<i>{}</i>").format(each.item.description)] if each.item.description else []
        lines.append(Markup(" · ").join([escape(f"• {show_count(each.item.name, each.count)}"), *notes]))
    return join_lines(lines if sheet.belongings else [*lines, voice("Пусто.", "Nothing.")])


def show_surroundings(system: str, place: Surroundings, voice: Voice) -> Markup:
    lines: list[str | None] = [
        Markup("📍 <b>{}</b>").format(place.name),
        place.description or None,
        voice("🧠 Потеря ПС за ход: {n}", "🧠 Drain each turn: {n}", n=place.drain) if place.drain else None,
        *(get_game_words(system).sheet.location(place.details, voice) if place.details else ()),
        *(
            Markup("🫥 " if each.hidden else "• ") + show_standing(each.standing, voice)
            for each in place.present
            if each.standing
        ),
    ]
    if place.lying:
        lines.append(voice("🎒 Здесь лежит: {items}", "🎒 Lying here: {items}", items=_list_names(place.lying)))
    if place.ways:
        lines.append(voice("🚪 Можно пойти: {names}", "🚪 Open to you: {names}", names=place.ways))
    return join_lines(lines)


def _list_names(belongings: Sequence[Belonging]) -> list[str]:
    return [show_count(each.item.name, each.count) for each in belongings]


def _list_effects(sheet: Sheet, voice: Voice) -> Lines:
    lines = [show_terms(each, voice) for each in sheet.effects]
    if threshold := sheet.threshold:
        lines.insert(0, voice.fill("{name} ({n:+})", name=name_effect(threshold.name), n=threshold.modifier))
    return lines
