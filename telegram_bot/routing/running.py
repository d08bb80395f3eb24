"""Finding a command's campaign, checking who may use it, and running it in one action."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.actions.people import list_campaigns
from campaign.actions.posts import note_presence
from campaign.actions.transaction import act
from campaign.language import Phrase
from campaign.messaging.addresses import Address
from campaign.models import Person
from campaign.narration.messages import Message
from campaign.narration.refusals import Refused
from campaign.parsing.names import nearest
from campaign.rules.common.rows import CharacterSummary
from campaign.storage.sql import Values, get_shelf
from campaign.storage.sql_store import read_roster
from telegram_bot.routing.command_menu import keep_current
from telegram_bot.routing.context import NO_CHARACTER, Call, Game, Visit
from telegram_bot.routing.registry import ANYONE, GM, Command, list_commands

_COLUMNS = ("id", "title", "system", "language", "thread_id")

_NO_CAMPAIGN = Phrase(
    "Здесь нет кампании. Админ группы может начать её: /newgame. Если кампаний в группе несколько, пишите в тему "
    "нужной.",
    "No campaign is played here. A group admin can start one: /newgame. If the group has several, write in its topic.",
)
_NO_CURRENT = Phrase(
    "Не знаю, о какой кампании речь. Выберите её: /game. А чтобы вступить в игру, отправьте /join в её группе.",
    "I don't know which campaign you mean. Choose it: /game. To enter a game, send /join in its group.",
)
_OTHER_GAME = Phrase(
    "/{name} — команда другой игры. Что есть в этой: /help",
    "/{name} belongs to the other game. This one's are in /help",
)
_UNKNOWN = Phrase("Не знаю команды /{word}. {hint}", "I don't know /{word}. {hint}")


def find_game(address: Address, person: Person | None) -> Game | None:
    if not address.private:
        games = _read_games({"chat_id": address.chat_id, "transport": address.transport})
        return next((each for each in games if each.thread_id == address.thread_id or len(games) == 1), None)
    if person is None:
        return None
    ids = list(list_campaigns(person, address.transport).values_list("id", flat=True))
    return load_game(person.current_id if person.current_id in ids else ids[0] if len(ids) == 1 else None)


def load_game(campaign_id: int | None) -> Game | None:
    return next(iter(_read_games({"id": campaign_id})), None) if campaign_id else None


def run_command(visit: Visit, command: Command) -> Message | None:
    if command.open_handler and not (command.handler and visit.game):
        return command.open_handler(visit)
    if visit.game is None:
        raise Refused(_NO_CURRENT if visit.private else _NO_CAMPAIGN)
    with open_call(visit, visit.game) as call:
        call.session.note = visit.note
        return run_inside(call, command)


def run_inside(call: Call, command: Command) -> Message | None:
    if command.system not in (None, call.session.campaign.system):
        raise Refused(_OTHER_GAME(name=command.name))
    if command.role > ANYONE:
        call.visit.require_person()
    if command.role == GM:
        call.session.require_gm()
    if command.role > ANYONE and not call.mine and not call.is_gm:
        raise Refused(NO_CHARACTER)
    call.visit.answers_privately |= command.private
    handler = command.handler or (lambda call: command.open_handler(call.visit) if command.open_handler else None)
    return handler(call)


@contextmanager
def open_call(visit: Visit, game: Game) -> Iterator[Call]:
    with act(game.id, visit.person, visit.moment, visit.origin) as session:
        mine = list_own(visit.person, game)
        note_presence(session, mine)
        yield Call(visit, session, visit.args, mine)
        visit.verdicts += [verdict for each in session.events for verdict in each.event.verdicts()]
        keep_current(session)


def list_own(person: Person | None, game: Game) -> list[CharacterSummary]:
    return read_roster(game.id, player_id=person.id) if person else []


def refuse_unknown(visit: Visit, word: str) -> None:
    commands = [each for each in list_commands(visit.game.system if visit.game else None) if each.listed]
    close = nearest(word[:64], [spelling for each in commands for spelling in (each.name, *each.aliases)], limit=1)
    hint = Phrase("Может быть, /{name}?", "Did you mean /{name}?")(name=close[0]) if close else "/help"
    raise Refused(_UNKNOWN(word=word[:64], hint=hint))


def _read_games(filters: Values) -> list[Game]:
    return [Game(**row) for row in get_shelf("campaign").read(filters, _COLUMNS)]
