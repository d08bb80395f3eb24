"""Moments and lengths of time."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from markupsafe import Markup

from campaign.language import Voice


def show_time(moment: datetime, timezone: str, voice: Voice) -> Markup:
    """Telegram shows it in the reader's own zone, and older apps fall back on the campaign's."""
    local = moment.astimezone(ZoneInfo(timezone))
    written = local.strftime("%d.%m %H:%M %Z" if voice.language == "ru" else "%d %b %H:%M %Z")
    return Markup('<tg-time unix="{}" format="wdt">{}</tg-time>').format(int(moment.timestamp()), written)


def show_length(length: timedelta, voice: Voice) -> Markup:
    """Its two largest units."""
    seconds = max(0, int(length.total_seconds()))
    parts = [
        (seconds // 86400, "{n} д", "{n} d"),
        (seconds // 3600 % 24, "{n} ч", "{n} h"),
        (seconds // 60 % 60, "{n} мин", "{n} min"),
        (seconds % 60 if seconds < 120 else 0, "{n} с", "{n} s"),
    ]
    return Markup(" ").join([voice(ru, en, n=n) for n, ru, en in parts if n][:2]) or voice("0 с", "0 s")
