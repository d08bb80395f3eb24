"""Every chat command: its spellings, who may use it, and how it is explained."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from campaign.discovery import import_all
from campaign.language import Phrase
from campaign.narration.messages import Message
from campaign.rules.common.state import simplify_name
from telegram_bot.call import Call, Visit


class Role(IntEnum):
    """Each role may do all that the ones before it may."""

    ANYONE = 0
    PLAYER = 1
    GM = 2


ANYONE, PLAYER, GM = Role.ANYONE, Role.PLAYER, Role.GM

TOPICS = {
    "start": Phrase("Начало", "Starting"),
    "play": Phrase("Игра", "Playing"),
    "fight": Phrase("Бой", "Fighting"),
    "growth": Phrase("Развитие", "Growth"),
    "dice": Phrase("Кубы", "Dice"),
    "turns": Phrase("Ходы", "Turns"),
    "habits": Phrase("Между ходами", "Between turns"),
    "gm": Phrase("Мастер: ход и кампания", "GM: turn and campaign"),
    "rulings": Phrase("Мастер: решения", "GM: rulings"),
    "world": Phrase("Мастер: мир", "GM: the world"),
}

Handler = Callable[[Call], Message | None]
OpenHandler = Callable[[Visit], Message | None]


@dataclass(frozen=True)
class Command:
    name: str
    aliases: Sequence[str]
    summary: Phrase
    topic: str
    examples: Sequence[Phrase]
    role: Role = ANYONE
    system: str | None = None
    handler: Handler | None = None
    open_handler: OpenHandler | None = None
    shorthand: str = ""
    private: bool = False
    listed: bool = True
    gm_examples: Sequence[Phrase] = ()

    def spell(self, language: str) -> str:
        """The spelling to show to a reader of this language."""
        russian = [alias for alias in self.aliases if not alias.isascii()]
        return f"/{russian[0] if language == 'ru' and russian else self.name}"


_by_spelling: dict[str, dict[str | None, Command]] = {}
_commands: list[Command] = []


def command(
    name: str,
    *aliases: str,
    summary: Phrase,
    topic: str,
    examples: Sequence[Phrase] = (),
    role: Role = PLAYER,
    system: str | None = None,
    private: bool = False,
    listed: bool = True,
    gm_examples: Sequence[Phrase] = (),
    outside: OpenHandler | None = None,
    shorthand: str = "",
) -> Callable[[Handler], Handler]:
    """Register a command that runs inside one action of the sender's campaign.

    A `private` command asks its questions and gives its refusals in private. One that is not `listed` serves buttons,
    and stays out of the help and the command menu. `outside` handles it where there is no campaign. An unknown
    command that begins with the pattern `shorthand`, as `/d20` does, is this one's first argument.
    """

    def register(handler: Handler) -> Handler:
        _add(
            Command(
                name,
                aliases,
                summary,
                topic,
                examples,
                role,
                system,
                handler,
                outside,
                shorthand,
                private,
                listed,
                gm_examples,
            )
        )
        return handler

    return register


def open_command(
    name: str,
    *aliases: str,
    summary: Phrase,
    topic: str,
    examples: Sequence[Phrase] = (),
    role: Role = ANYONE,
    listed: bool = True,
) -> Callable[[OpenHandler], OpenHandler]:
    """Register a command that needs no campaign. Its `role` only says whose help and menu it is in."""

    def register(handler: OpenHandler) -> OpenHandler:
        _add(Command(name, aliases, summary, topic, examples, role, None, None, handler, listed=listed))
        return handler

    return register


def find_command(spelling: str, system: str | None) -> Command | None:
    """The game's own command, else the shared one, else another game's, which the caller will refuse."""
    _load()
    variants = _by_spelling.get(simplify_name(spelling), {})
    return variants.get(system) or variants.get(None) or next(iter(variants.values()), None)


def find_shorthand(word: str) -> Command | None:
    _load()
    return next((each for each in _commands if each.shorthand and re.match(each.shorthand, word, re.IGNORECASE)), None)


def list_commands(system: str | None, role: Role = GM) -> list[Command]:
    """What a role may use in a game, or with `system` None, in every game, topic by topic."""
    _load()
    allowed = [
        each
        for each in _commands
        if each.role <= role and find_command(each.name, system) is each and each.system in (None, system)
    ]
    return sorted(allowed, key=lambda each: list(TOPICS).index(each.topic))


def _add(new: Command) -> None:
    for spelling in {simplify_name(each) for each in (new.name, *new.aliases)}:
        variants = _by_spelling.setdefault(spelling, {})
        if any(
            system == new.system or (other.name != new.name and None in (system, new.system))
            for system, other in variants.items()
        ):
            raise ValueError(f"/{spelling} is registered twice")
        variants[new.system] = new
    _commands.append(new)


@cache
def _load() -> None:
    import_all("telegram_bot.commands")
