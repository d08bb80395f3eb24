"""The open turn: its pinned card and its reminder."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup

from campaign.language import Voice, join_lines
from campaign.narration.messages import Button, Message, Rows
from campaign.narration.times import show_time
from campaign.rules.common.game_state import Table
from campaign.rules.common.movement import list_party_places
from campaign.rules.common.overview import is_ready, list_playing
from campaign.rules.common.quantities import read_duration
from campaign.rules.common.rest import is_rest_scheduled


@dataclass(frozen=True)
class Mention:
    name: str
    telegram_id: int | None
    username: str


def list_turn_buttons(voice: Voice) -> Rows:
    labels = {
        "/act": ("⚔️ Действовать", "⚔️ Act"),
        "/ready": ("✅ Готово", "✅ Ready"),
        "/sheet": ("📜 Лист", "📜 Sheet"),
    }
    return [[Button(voice.label(*label), command, once=False) for command, label in labels.items()]]


def show_card(table: Table, title: str, deadline: datetime | None, now: datetime, voice: Voice) -> Message:
    playing = list_playing(table, now)
    ready = [pc.name for pc in playing if is_ready(table, pc)]
    awaited = [pc.name for pc in playing if pc.name not in ready]
    away = [pc.name for pc in table.pcs() if pc.in_play and pc.is_away(now)]
    places = list_party_places(table)
    resting = table.frame.rest_called or is_rest_scheduled(table) or any(place.rest_called for place in places)
    lines = [
        voice("📌 <b>{title} · ход {n}</b>", "📌 <b>{title} · turn {n}</b>", title=title, n=table.frame.turn),
        _show_clock(table, deadline, voice),
        voice.fill("📍 {names}", names=[place.name for place in places]) if places else None,
        voice("🏕 В конце хода — привал", "🏕 A rest at the turn's end") if resting else None,
        voice("Ждём: {names}", "Awaited: {names}", names=awaited) if awaited else None,
        voice("Готовы: {names}", "Ready: {names}", names=ready) if ready else None,
        voice("В отлучке: {names}", "Away: {names}", names=away) if away else None,
        None if table.pcs() else voice("Героев пока нет: /join", "No characters yet: /join"),
    ]
    return Message(join_lines(lines), list_turn_buttons(voice))


def show_reminder(turn: int, deadline: datetime, timezone: str, awaited: Sequence[Mention], voice: Voice) -> Message:
    text = voice(
        "⏰ Ход {n} кончается {at}.\nЖдём: {names}",
        "⏰ Turn {n} ends {at}.\nAwaited: {names}",
        n=turn,
        at=show_time(deadline, timezone, voice),
        names=[_mention(each) for each in awaited],
    )
    return Message(text, list_turn_buttons(voice))


def _mention(mention: Mention) -> Markup:
    if mention.telegram_id:
        return Markup('<a href="tg://user?id={}">{}</a>').format(mention.telegram_id, mention.name)
    return Markup("{} (@{})").format(mention.name, mention.username)


def _show_clock(table: Table, deadline: datetime | None, voice: Voice) -> Markup:
    settings = table.settings
    if table.frame.held:
        return voice("🔒 Заявки закрыты, ход ждёт мастера", "🔒 Orders are locked, and the turn waits for the GM")
    if table.frame.paused:
        return voice("⏸ Пауза: срока нет", "⏸ Paused: no deadline")
    if deadline:
        return voice("⏳ Срок: {at}", "⏳ Deadline: {at}", at=show_time(deadline, settings.timezone, voice))
    if settings.wait_for_gm and (settings.turn_schedule or read_duration(settings.turn_length)):
        return voice("⏳ Часы пойдут с поста мастера", "⏳ The clock starts at the GM's post")
    return voice("⏳ Ход завершит мастер", "⏳ The GM will end the turn")
