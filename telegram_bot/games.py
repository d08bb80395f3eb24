"""What each game adds to the shared commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from campaign.language import Phrase
from campaign.queries.view import View
from telegram_bot.call import Call


@dataclass(frozen=True)
class RulesTopic:
    """A page of `/rules`. Its text may name any setting of the campaign in braces."""

    name: str
    title: Phrase
    text: Phrase


@dataclass(frozen=True)
class ChatGame:
    """`welcome` takes a new PC through the game's own part of `/join`. `moves` are the commands behind `/act`."""

    title: Phrase
    blurb: Phrase
    aliases: Sequence[str]
    welcome: Callable[[Call, Any], None]
    moves: Callable[[View, Any], Sequence[str]]
    how_to_play: Phrase
    rules: Sequence[RulesTopic]
    # Reads what follows `/odds` when that is not dice, and answers it.
    weigh: Callable[[Call], Markup]
    # What `/ask` reads after the names: the words of a check for these characters.
    read_check: Callable[[Call, Any], str]


GAMES: dict[str, ChatGame] = {}


def register_game(system: str, game: ChatGame) -> None:
    GAMES[system] = game
