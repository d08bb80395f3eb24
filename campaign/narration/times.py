"""Moments in time."""

from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup

from campaign.language import Reader, get_web_language


def write_local(moment: datetime, timezone: str, language: str = "") -> str:
    pattern = "%d.%m %H:%M %Z" if (language or get_web_language()) == "ru" else "%d %b %H:%M %Z"
    return moment.astimezone(ZoneInfo(timezone)).strftime(pattern)


def show_time(moment: datetime, timezone: str, reader: Reader) -> Markup:
    """Telegram shows it in the reader's own zone, and older apps fall back on the campaign's."""
    written = write_local(moment, timezone, reader.language)
    return Markup('<tg-time unix="{}" format="wdt">{}</tg-time>').format(int(moment.timestamp()), written)
