"""The games that Prival referees. Shared code finds a game's parts here, and names no game itself."""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TypeVar

from campaign.rules.common.system import RuleSystem
from campaign.rules.d20.system import D20
from campaign.rules.free.system import Free
from campaign.rules.risus.system import Risus

T = TypeVar("T")


@dataclass(frozen=True)
class Game:
    """The other parts belong to layers that import this list, so they are named, as Django names its apps.

    Each is loaded when it is first needed: a worker never loads the desk or the chat.
    """

    rules: RuleSystem
    label: str
    queries: str
    words: str
    file_keys: str
    desk: str
    chat: str


_LIST = (
    Game(
        Risus(),
        label="Risus",
        queries="campaign.queries.risus.game:QUERIES",
        words="campaign.narration.risus.game:WORDS",
        file_keys="campaign.files.risus:FILE_KEYS",
        desk="campaign.admin.risus.game:DESK",
        chat="telegram_bot.commands.risus.game:CHAT",
    ),
    Game(
        D20(),
        label="d20",
        queries="campaign.queries.d20.game:QUERIES",
        words="campaign.narration.d20.game:WORDS",
        file_keys="campaign.files.d20.keys:FILE_KEYS",
        desk="campaign.admin.d20.game:DESK",
        chat="telegram_bot.commands.d20.game:CHAT",
    ),
    Game(
        Free(),
        label="Free",
        queries="campaign.queries.free.game:QUERIES",
        words="campaign.narration.free.game:WORDS",
        file_keys="campaign.files.free:FILE_KEYS",
        desk="campaign.admin.free.game:DESK",
        chat="telegram_bot.commands.free.game:CHAT",
    ),
)
GAMES = {game.rules.name: game for game in _LIST}

_resolve = cache(resolve_name)


def load_part(path: str, kind: type[T]) -> T:
    part = _resolve(path)
    if not isinstance(part, kind):
        raise TypeError(f"{path} is not a {kind.__name__}")
    return part


def list_game_choices() -> list[tuple[str, str]]:
    """For the column `Campaign.system`. A migration refers to this function, so a new game needs none for it."""
    return [(name, game.label) for name, game in GAMES.items()]
