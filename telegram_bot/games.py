"""What each game adds to the shared commands: its starter catalogue, character creation and rules topics."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.actions.session import Session
from campaign.rules.common.state import Character
from markupsafe import Markup

from campaign.language import Phrase
from telegram_bot.call import Call


@dataclass(frozen=True)
class RulesTopic:
    """A page of `/rules`. `explain` words it with the settings of the call's campaign."""

    name: str
    aliases: Sequence[str]
    title: Phrase
    explain: Callable[[Call], Markup]


@dataclass(frozen=True)
class ChatGame:
    """`create_pc` asks what the game needs, and gives a new PC that is on the table; `/join` does the rest.

    `stock` fills a new campaign's catalogue, in its language. `how_to_play` is the heart of a newcomer's help.
    """

    title: Phrase
    stock: Callable[[Session], None]
    create_pc: Callable[[Call, str], Character]
    how_to_play: Phrase
    rules: Sequence[RulesTopic] = ()


GAMES: dict[str, ChatGame] = {}


def register_game(system: str, game: ChatGame) -> None:
    GAMES[system] = game
