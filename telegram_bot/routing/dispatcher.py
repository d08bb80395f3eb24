"""From an update to the command, post or button that it is. Telegram, replays and the practice table all come here."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from django.db import transaction

from campaign.actions.people import meet
from campaign.actions.session import Moment
from campaign.language import Phrase
from campaign.messaging import keyboards, outbox
from campaign.messaging.addresses import Address, Origin
from campaign.models import Person
from campaign.models.keyboards import Correctable
from campaign.narration.messages import Message
from campaign.narration.refusals import Refused, explain
from campaign.parsing.args import Answers, Args, Ask
from campaign.rules.common.events import Verdict
from campaign.rules.refusal import Refusal
from telegram_bot.routing import menus, posting
from telegram_bot.routing.context import Facts, Visit
from telegram_bot.routing.greeting import greet
from telegram_bot.routing.registry import Command, find_command, find_shorthand
from telegram_bot.routing.running import find_game, load_game, refuse_unknown, run_command
from telegram_bot.routing.updates import Added, BotInfo, Press, Raw, Said, Sender, read_update

_COMMAND = re.compile(r"/([^\s@/]+)(?:@(\w+))?[^\S\n]*([^\n]*)\n?(.*)", re.DOTALL)
_STALE = Phrase("Эта кнопка уже не действует.", "That button no longer works.")
_NOT_YOURS = Phrase(
    "Эта кнопка не ваша. Отправьте команду сами.", "That button is not yours. Send the command yourself."
)


@dataclass
class Outcome:
    """`toast` answers a button's press."""

    toast: str = ""
    refused: bool = False
    verdicts: Sequence[Verdict] = field(default_factory=list)


def dispatch(raw: Raw, *, moment: Moment, transport: str, bot: BotInfo, facts: Facts | None = None) -> Outcome:
    """Call it inside a transaction. Without `facts` it may raise `FactsNeeded`."""
    update = read_update(raw)
    if update is None:
        return Outcome()
    if isinstance(update, Press):
        return _press(update, transport, partial(Visit, update.sender, moment=moment, bot=bot, facts=facts))
    address = Address(transport, update.place.chat_id, update.place.thread_id)
    if isinstance(update, Added):
        greet(address, update.sender)
        return Outcome()
    origin = Origin(address, update.message_id)
    visit = Visit(update.sender, _meet(update.sender), origin, moment, bot, facts, update)
    if address.private and visit.person and not visit.person.started:
        visit.person.started = True
        visit.person.save(update_fields=["started"])
        outbox.release(address)
    visit.game = find_game(address, visit.person)
    return _hear(visit, update)


def _meet(sender: Sender) -> Person | None:
    return None if sender.anonymous else meet(sender.id, sender.username, sender.name, sender.speaks)


def _hear(visit: Visit, said: Said) -> Outcome:
    address, text = visit.origin.address, said.text.strip()
    key = f"menu:{address.chat_id}:{said.message_id}"
    if said.edited and posting.revise(visit, said):
        return Outcome()
    if said.edited:
        if not (_COMMAND.fullmatch(text) and Correctable.objects.filter(key=key).exists()):
            return Outcome()
        visit.origin = replace(visit.origin, edits=key)
    if text.startswith(("//", "((")):
        return Outcome()
    if text.startswith("/") and text[1:2].strip():
        return _run_line(visit, text, (), key)
    if (
        visit.person
        and (waiting := keyboards.find_awaiting(address, visit.person.id, visit.moment.now))
        and waiting.typing_for
    ):
        keyboards.stop_awaiting(address, visit.person.id)
        visit.origin, visit.said = replace(visit.origin, edits=waiting.key), None
        visit.game = load_game(waiting.campaign_id) or visit.game
        return _run_line(visit, waiting.typing_for["command"], [*waiting.typing_for["answers"], text], waiting.key)
    return _attempt(visit, partial(posting.hear, visit, said), Answers(), key, 0)


def _press(press: Press, transport: str, make_visit: Callable[..., Visit]) -> Outcome:
    pressed, person = keyboards.find(transport, press.data), _meet(press.sender)
    game = load_game(pressed.keyboard.campaign_id) if pressed else None
    language = game.language if game else press.sender.speaks
    if pressed is None or pressed.spent or person is None or not pressed.button.command:
        return Outcome(_STALE.text(language), refused=True)
    keyboard, button = pressed.keyboard, pressed.button
    if button.owner not in (None, person.id):
        return Outcome(_NOT_YOURS.text(language), refused=True)
    address = Address(transport, keyboard.chat_id, keyboard.thread_id)
    visit = make_visit(person=person, origin=Origin(address, edits=keyboard.key if button.in_place else ""))
    visit.game = game or find_game(address, person)
    key = keyboard.key if button.in_place else f"menu:{secrets.token_urlsafe(9)}"
    outcome = _run_line(visit, button.command, button.answers, key, pressed=True)
    if button.once and not outcome.refused and (left := keyboards.spend(pressed)) is not None:
        left = keyboards.store(address, keyboard.key, (), None) if button.in_place else left
        outbox.set_buttons(address, keyboard.key, left, campaign_id=keyboard.campaign_id)
    return outcome


def _run_line(visit: Visit, line: str, given: Sequence[str], key: str, *, pressed: bool = False) -> Outcome:
    parts = _COMMAND.fullmatch(line)
    if parts is None or (parts[2] and parts[2].lower() != visit.bot.username.lower()):
        return Outcome()
    word, _, text, note = parts.groups()
    command: Command | None = find_command(word, visit.game.system if visit.game else None)
    if command is None and (command := find_shorthand(word)):
        text = f"{word} {text}"
    if command is None and not visit.private:
        return Outcome()
    given, page = menus.take_page(given)
    answers = Answers(line, given, visit.voice.language)
    visit.args, visit.note = Args(text, answers), note.strip()
    job = partial(run_command, visit, command) if command else partial(refuse_unknown, visit, word)
    return _attempt(visit, job, answers, key, page, pressed=pressed)


def _attempt(
    visit: Visit, job: Callable[[], Message | None], answers: Answers, key: str, page: int, *, pressed: bool = False
) -> Outcome:
    """A question or a refusal rolls back whatever the job had done."""
    try:
        with transaction.atomic():
            message = job()
    except Ask as ask:
        menus.ask(visit, ask, answers, key, page)
        outcome = Outcome()
    except Refusal as refusal:
        if pressed and not (isinstance(refusal, Refused) and refusal.buttons):
            return Outcome(explain(refusal).text(visit.voice.language), refused=True)
        menus.refuse(visit, refusal, key)
        outcome = Outcome(refused=True)
    else:
        if message:
            menus.reply(visit, message)
        if visit.origin.edits:
            Correctable.objects.filter(key=key).delete()
        return Outcome(verdicts=visit.verdicts)
    if visit.said:
        Correctable.objects.bulk_create([Correctable(key=key)], ignore_conflicts=True)
    return outcome
