"""Starting a campaign, moving it, and reaching its desk and chronicle."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

from campaign.actions import campaigns, outbox
from campaign.actions.address import Address
from campaign.actions.path import act
from campaign.actions.people import find_or_await, list_campaigns
from campaign.files.demos import start_campaign
from campaign.language import Phrase, Voice, join_lines
from campaign.limits import TITLE_LENGTH
from campaign.models import TELEGRAM, Campaign
from campaign.models.fields import check_name
from campaign.narration.messages import Button, Message
from campaign.narration.refusals import Refused
from campaign.parsing.args import Option
from campaign.rules.refusal import Refusal
from telegram_bot import menus
from telegram_bot.call import Call, Visit
from telegram_bot.choices import OFF
from telegram_bot.command_menu import keep_current
from telegram_bot.games import GAMES
from telegram_bot.registry import GM, command, open_command
from telegram_bot.running import load_game

_IN_GROUP = Phrase(
    "Кампания живёт в группе: добавьте меня туда и отправьте команду там.",
    "A campaign lives in a group: add me to one, and send the command there.",
)
_NOT_ADMIN = Phrase("Это может только админ группы.", "Only an admin of the group may do that.")
_NOT_LISTED = Phrase(
    "Владелец бота разрешил вести игры не всем. Попросите его добавить вас в PRIVAL_GMS.",
    "The bot's owner lets only some people run games. Ask to be added to PRIVAL_GMS.",
)
_PRIVACY = Phrase(
    "⚠️ Я не вижу обычных сообщений, а значит, постов и русских команд. Сделайте меня админом группы. Или в @BotFather: "
    "/setprivacy → Disable, а затем удалите меня из группы и добавьте снова.",
    "⚠️ I cannot see ordinary messages, and so no posts. Make me an admin of the group. Or in @BotFather: "
    "/setprivacy → Disable, then remove me from the group and add me again.",
)
_STARTED = Phrase(
    "🏕 Кампания «{title}» ({game}) начата. Мастер — {gm}.\n"
    "Игроки: /join. Мастер: /admin откроет листы и локации в браузере, /help покажет команды.\n"
    "Часы стоят, пока мастер не запустит их: /turn resume",
    "🏕 “{title}” ({game}) has begun, with {gm} as GM.\n"
    "Players: /join. GM: /admin opens sheets and locations in a browser, and /help lists the commands.\n"
    "The clock stands until the GM starts it: /turn resume",
)
_LOCAL_ONLY = Phrase(
    "Сайт открывается только на том компьютере, где запущен бот. Чтобы входить с телефона, владелец бота должен задать "
    "PRIVAL_HOST=0.0.0.0 и PRIVAL_PUBLIC_URL.",
    "The site opens only on the computer that runs the bot. To reach it from a phone, the bot's owner must set "
    "PRIVAL_HOST=0.0.0.0 and PRIVAL_PUBLIC_URL.",
)
_NOT_A_GM = Phrase("Вы не ведёте ни одной кампании.", "You run no campaign.")
_DEMO = ("demo", "демо")


def _require_host(visit: Visit) -> None:
    person = visit.require_person()
    if visit.private:
        raise Refused(_IN_GROUP)
    if settings.PRIVAL_GMS and visit.origin.address.transport == TELEGRAM:
        if not {str(person.telegram_id), person.username}.intersection(settings.PRIVAL_GMS):
            raise Refused(_NOT_LISTED)
    elif not visit.require_facts().is_admin:
        raise Refused(_NOT_ADMIN)
    address = visit.origin.address
    if taken := Campaign.objects.filter(chat_id=address.chat_id, thread_id=address.thread_id).first():
        raise Refusal("chat_taken", title=taken.title)


def _warn_of_privacy(visit: Visit) -> Phrase | None:
    return None if visit.require_facts().sees_posts else _PRIVACY


@open_command(
    "newgame",
    "новаяигра",
    summary=Phrase("Начать кампанию в этой группе", "Start a campaign in this group"),
    topic="start",
    examples=[
        Phrase("/newgame d20 Старая лечебница", "/newgame d20 The Old Infirmary"),
        Phrase("/newgame risus демо", "/newgame risus demo"),
    ],
)
def newgame(visit: Visit) -> None:
    _require_host(visit)
    args, person, warning = visit.args, visit.require_person(), _warn_of_privacy(visit)
    language = "ru" if re.search("[а-яё]", args.answers.line, re.IGNORECASE) else visit.sender.speaks
    demo = args.flag(*_DEMO)
    system = next((name for name, game in GAMES.items() if args.flag(name, *game.aliases)), None)
    demo = args.flag(*_DEMO) or demo
    if system is None:
        options = [Option((name, demo), name, label=game.title) for name, game in GAMES.items()]
        ready = Phrase("Демо: {game}", "Demo: {game}")
        options += [
            Option((name, True), f"{name} demo", label=ready(game=game.title))
            for name, game in GAMES.items()
            if not demo
        ]
        system, demo = args.ask(Phrase("Во что играем?", "Which game?"), options)
    title = " ".join(args.rest().split()) or (
        "" if demo else visit.said.place.title[:TITLE_LENGTH] if visit.said else ""
    )
    if title:
        check_name(title, TITLE_LENGTH)
    campaign = start_campaign(
        system, language, person, visit.moment, demo=demo, title=title, transport=visit.origin.address.transport
    )
    visit.game = load_game(campaign.id)
    voice = Voice(language)
    text = voice.say(_STARTED(title=campaign.title, game=GAMES[system].title, gm=visit.sender.name))
    buttons = [[Button(voice.label("🎭 Войти в игру", "🎭 Join"), "/join", once=False)]]
    buttons.append([Button(voice.label("▶️ Запустить часы", "▶️ Start the clock"), "/turn resume")])
    menus.reply(visit, Message(join_lines([text, voice.say(warning) if warning else None]), buttons))
    with act(campaign.id, person, visit.moment) as session:
        campaigns.attach(session, visit.origin.address)
        keep_current(session)


@open_command(
    "attach",
    "перенести",
    summary=Phrase("Перенести свою кампанию в эту группу или тему", "Move your campaign to this group or topic"),
    topic="gm",
    role=GM,
)
def attach(visit: Visit) -> Message:
    _require_host(visit)
    person, address, warning = visit.require_person(), visit.origin.address, _warn_of_privacy(visit)
    own = list_campaigns(person, address.transport).filter(gms=person)
    options = [Option(each, f"{n}. {each.title}", (each.title,)) for n, each in enumerate(own, start=1)]
    chosen = visit.args.choose(
        Phrase("Какую кампанию перенести сюда?", "Which campaign moves here?"), options, nothing=_NOT_A_GM
    )
    visit.args.done()
    with act(chosen.id, person, visit.moment) as session:
        campaigns.attach(session, address)
        keep_current(session)
    voice = Voice(chosen.language)
    return Message(
        join_lines(
            [
                voice("🏕 «{title}» теперь идёт здесь.", "🏕 “{title}” is now played here.", title=chosen.title),
                voice("Часы стоят: /turn resume", "The clock stands: /turn resume") if chosen.paused else None,
                voice.say(warning) if warning else None,
            ]
        )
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
