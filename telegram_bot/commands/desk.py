"""What a GM does outside the story: co-GMs, the link to the desk, and the chronicle."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

from campaign.actions import campaigns
from campaign.actions.people import find_or_await
from campaign.language import Phrase, join_lines
from campaign.messaging import outbox
from campaign.messaging.addresses import Address
from campaign.models import TELEGRAM
from campaign.narration.messages import Message
from campaign.rules.refusal import Refusal
from telegram_bot.routing import menus
from telegram_bot.routing.choices import OFF
from telegram_bot.routing.context import Call, Visit
from telegram_bot.routing.registry import GM, command, open_command

_LOCAL_ONLY = Phrase(
    "Сайт открывается только на том компьютере, где запущен бот. Чтобы входить с телефона, владелец бота должен задать "
    "PRIVAL_HOST=0.0.0.0 и PRIVAL_PUBLIC_URL.",
    "The site opens only on the computer that runs the bot. To reach it from a phone, the bot's owner must set "
    "PRIVAL_HOST=0.0.0.0 and PRIVAL_PUBLIC_URL.",
)


@command(
    "cogm",
    "соведущий",
    summary=Phrase("Добавить или убрать второго мастера", "Add or remove a co-GM"),
    topic="gm",
    examples=[Phrase.alike("/cogm @vera")],
    role=GM,
)
def cogm(call: Call) -> Message:
    named = call.args.value(Phrase("Кого? Нужно @имя в Telegram.", "Whom? I need a Telegram @username."), r"@?[\w.-]+")
    person, removed = find_or_await(named[0]), call.args.flag(*OFF)
    call.args.done()
    (campaigns.remove_gm if removed else campaigns.add_gm)(call.session, person)
    if removed:
        return Message(call.voice("{name} больше не ведёт игру.", "{name} is no longer a GM.", name=person))
    return Message(call.voice("{name} теперь тоже ведёт игру.", "{name} is now a GM too.", name=person))


def _is_local_only() -> bool:
    host = urlsplit(settings.PRIVAL_PUBLIC_URL).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@open_command(
    "admin",
    "админка",
    "админ",
    summary=Phrase("Ссылка на стол мастера", "A link to the GM's desk"),
    topic="gm",
    role=GM,
)
def admin(visit: Visit) -> Message | None:
    person, address, voice = visit.require_person(), visit.origin.address, visit.voice
    if not person.mastered.filter(**({} if visit.private or not visit.game else {"id": visit.game.id})).exists():
        raise Refusal("gm_only")
    if address.transport != TELEGRAM:
        return Message(voice("У учебной копии нет стола мастера.", "A practice copy has no desk."))
    lines = [
        voice.say(_LOCAL_ONLY) if _is_local_only() else None,
        voice(
            "🔑 Ссылка для входа. Действует один раз, 10 минут:", "🔑 Your sign-in link. It works once, for 10 minutes:"
        ),
    ]
    outbox.send_sign_in(Address(address.transport, visit.sender.id), Message(join_lines(lines)), person.id)
    menus.point_away(visit)
    return None


@command(
    "export",
    "хроника",
    "экспорт",
    summary=Phrase("Хроника кампании одним файлом", "The campaign's chronicle as a file"),
    topic="gm",
    examples=[Phrase.alike("/export md")],
    role=GM,
)
def export(call: Call) -> None:
    kind = "md" if call.args.flag("md", "markdown") else "html"
    call.args.flag("html")
    call.args.done()
    campaign, origin = call.session.campaign, call.visit.origin
    caption = Message(call.voice("📖 Хроника: {title}", "📖 The chronicle of {title}", title=campaign.title))
    outbox.send_chronicle(origin.address, kind, caption, campaign.id, origin.reply_to)
