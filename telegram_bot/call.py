"""What a command's handler is given: the visit, and inside a campaign the call."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from campaign.actions.address import Origin
from campaign.actions.session import Moment, Session
from campaign.actions.shelves import Values, get_shelf
from campaign.language import Phrase, Voice
from campaign.models import Person
from campaign.models.fields import check_length
from campaign.narration.refusals import Refused
from campaign.parsing.args import Args, Option
from campaign.rules.common.events import Verdict
from campaign.rules.common.state import Character, Presence, Status
from campaign.rules.common.table import AnyTable
from telegram_bot.updates import BotInfo, Said, Sender

AS_WHOM = Phrase("За кого?", "As whom?")
NO_CHARACTER = Phrase(
    "У вас нет героя в этой кампании. Создайте его: /join", "You have no character in this campaign. Make one: /join"
)
_ANONYMOUS = Phrase(
    "Анонимно и от имени канала можно только бросать кубы: бот не видит, кто вы. Напишите от своего имени.",
    "An anonymous admin or a channel may only roll, because the bot cannot tell who it is. Write as yourself.",
)


@dataclass(frozen=True)
class Facts:
    """What only Telegram knows: whether the sender is an admin of the chat, and whether the bot sees its posts."""

    is_admin: bool = False
    sees_posts: bool = True


class FactsNeeded(Exception):
    """The update is rolled back, and is applied again once Telegram has been asked."""

    def __init__(self, chat_id: int, user_id: int) -> None:
        super().__init__(chat_id, user_id)
        self.chat_id = chat_id
        self.user_id = user_id


@dataclass(frozen=True)
class Game:
    """As much of a campaign as it takes to route a command."""

    id: int
    title: str
    system: str
    language: str
    thread_id: int | None


@dataclass
class Visit:
    """One message or press. With `secret` set, its questions and refusals go to the sender in private."""

    sender: Sender
    person: Person | None
    origin: Origin
    moment: Moment
    bot: BotInfo
    facts: Facts | None
    said: Said | None = None
    game: Game | None = None
    args: Args = field(default_factory=Args)
    note: str = ""
    secret: bool = False
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def private(self) -> bool:
        return self.origin.address.private

    @property
    def voice(self) -> Voice:
        return Voice(self.game.language if self.game else self.sender.speaks)

    def require_person(self) -> Person:
        if self.person is None:
            raise Refused(_ANONYMOUS)
        return self.person

    def require_facts(self) -> Facts:
        if self.facts is None:
            raise FactsNeeded(self.origin.address.chat_id, self.sender.id)
        return self.facts


@dataclass(eq=False, kw_only=True)
class Listed(Presence):
    """A character as a list needs it, without its sheet."""

    id: int
    name: str
    pc: bool
    met: bool
    player_id: int | None

    @property
    def known(self) -> bool:
        return not self.hidden and self.location_id is not None and (self.pc or self.met)


@dataclass
class Call:
    visit: Visit
    session: Session
    args: Args
    mine: Sequence[Values]
    actor: Character | None = None

    @property
    def table(self) -> AnyTable:
        return self.session.table

    @property
    def is_gm(self) -> bool:
        return self.session.is_gm

    @property
    def rules(self) -> bool:
        """The GM speaks as the GM, and not as a character."""
        return self.is_gm and self.actor is None

    @property
    def voice(self) -> Voice:
        return self.session.voice

    def choose_voice(self, *, secret: bool = False) -> Voice:
        """Only the GM is told secrets: in the private chat, or in an answer that is `secret` and so goes there."""
        return Voice(self.voice.language, secrets=self.is_gm and (secret or self.visit.private))

    @cached_property
    def roster(self) -> list[Listed]:
        columns = [each.name for each in fields(Listed)]
        return [
            Listed(**row) for row in get_shelf("character").read({"campaign_id": self.session.campaign.id}, columns)
        ]

    def with_actor(self, actor: Character | None, text: str) -> "Call":
        if actor and not actor.pc:
            self.visit.secret = True
        return replace(self, actor=actor, args=Args(text, self.args.answers))

    def take_description(self) -> str:
        """Use the lines under the command to describe what it makes, so that they are not posted."""
        self.session.note = ""
        return check_length(self.visit.note)

    def list_usual(self) -> Sequence[Values]:
        """Those of the sender's characters that a command might be meant for."""
        living = [row for row in self.mine if row["status"] != Status.DEAD] or self.mine
        return [row for row in living if row["picked"]] or living

    def me(self) -> Any:
        """The character that acts. If it is not clear which, the sender is asked."""
        if self.actor is None:
            usual = self.list_usual()
            options = [Option(row["id"], row["name"]) for row in usual]
            if not usual and not self.is_gm:
                raise Refused(NO_CHARACTER)
            if not usual:
                shown = [each for each in self.roster if each.in_play and (each.known or self.visit.private)]
                options = [Option(each.id, each.name) for each in shown]
            self.actor = self.table.character(usual[0]["id"] if len(usual) == 1 else self.args.ask(AS_WHOM, options))
            self.visit.secret |= not self.actor.pc
        return self.actor

    def sign(self) -> str:
        """The name under which the sender rolls and speaks, without asking."""
        if self.actor:
            return self.actor.name
        usual = self.list_usual()
        return str(usual[0]["name"]) if len(usual) == 1 and not self.is_gm else self.visit.sender.name
