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
from campaign.narration.refusals import WordedRefusal, explain
from campaign.parsing.args import Answers, Args, Ask
from campaign.rules.common.events import Verdict
from campaign.rules.refusal import Refusal
from telegram_bot.routing import menus, posting
from telegram_bot.routing.context import TelegramFacts, UpdateContext
from telegram_bot.routing.greeting import greet
from telegram_bot.routing.registry import Command, find_command, find_shorthand
from telegram_bot.routing.running import find_campaign, load_campaign, refuse_unknown, run_command
from telegram_bot.routing.updates import BotAdded, BotInfo, ButtonPress, ChatMessage, Raw, Sender, read_update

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


def dispatch(raw: Raw, *, moment: Moment, transport: str, bot: BotInfo, facts: TelegramFacts | None = None) -> Outcome:
    """Call it inside a transaction. Without `facts` it may raise `FactsNeeded`."""
    incoming = read_update(raw)
    if incoming is None:
        return Outcome()
    if isinstance(incoming, ButtonPress):
        return _press(incoming, transport, partial(UpdateContext, incoming.sender, moment=moment, bot=bot, facts=facts))
    address = Address(transport, incoming.place.chat_id, incoming.place.thread_id)
    if isinstance(incoming, BotAdded):
        greet(address, incoming.sender)
        return Outcome()
    origin = Origin(address, incoming.message_id)
    update = UpdateContext(incoming.sender, _meet(incoming.sender), origin, moment, bot, facts, incoming)
    if address.private and update.person and not update.person.started:
        update.person.started = True
        update.person.save(update_fields=["started"])
        outbox.release(address)
    update.campaign = find_campaign(address, update.person)
    return _hear(update, incoming)


def _meet(sender: Sender) -> Person | None:
    return None if sender.anonymous else meet(sender.id, sender.username, sender.name, sender.speaks)


def _hear(update: UpdateContext, said: ChatMessage) -> Outcome:
    address, text = update.origin.address, said.text.strip()
    key = f"menu:{address.chat_id}:{said.message_id}"
    if said.edited and posting.revise(update, said):
        return Outcome()
    if said.edited:
        if not (_COMMAND.fullmatch(text) and Correctable.objects.filter(key=key).exists()):
            return Outcome()
        update.origin = replace(update.origin, edits=key)
    if text.startswith(("//", "((")):
        return Outcome()
    if text.startswith("/") and text[1:2].strip():
        return _run_line(update, text, (), key)
    if (
        update.person
        and (waiting := keyboards.find_awaiting(address, update.person.id, update.moment.now))
        and waiting.typing_for
    ):
        keyboards.stop_awaiting(address, update.person.id)
        update.origin, update.said = replace(update.origin, edits=waiting.key), None
        update.campaign = load_campaign(waiting.campaign_id) or update.campaign
        return _run_line(update, waiting.typing_for["command"], [*waiting.typing_for["answers"], text], waiting.key)
    return _attempt(update, partial(posting.hear, update, said), Answers(), key, 0)


def _press(press: ButtonPress, transport: str, make_update: Callable[..., UpdateContext]) -> Outcome:
    pressed, person = keyboards.find(transport, press.data), _meet(press.sender)
    campaign = load_campaign(pressed.keyboard.campaign_id) if pressed else None
    language = campaign.language if campaign else press.sender.speaks
    if pressed is None or pressed.spent or person is None or not pressed.button.command:
        return Outcome(_STALE.text(language), refused=True)
    keyboard, button = pressed.keyboard, pressed.button
    if button.owner not in (None, person.id):
        return Outcome(_NOT_YOURS.text(language), refused=True)
    address = Address(transport, keyboard.chat_id, keyboard.thread_id)
    update = make_update(person=person, origin=Origin(address, edits=keyboard.key if button.in_place else ""))
    update.campaign = campaign or find_campaign(address, person)
    key = keyboard.key if button.in_place else f"menu:{secrets.token_urlsafe(9)}"
    outcome = _run_line(update, button.command, button.answers, key, pressed=True)
    if button.once and not outcome.refused and (left := keyboards.spend(pressed)) is not None:
        left = keyboards.store(address, keyboard.key, (), None) if button.in_place else left
        outbox.set_buttons(address, keyboard.key, left, campaign_id=keyboard.campaign_id)
    return outcome


def _run_line(update: UpdateContext, line: str, given: Sequence[str], key: str, *, pressed: bool = False) -> Outcome:
    parts = _COMMAND.fullmatch(line)
    if parts is None or (parts[2] and parts[2].lower() != update.bot.username.lower()):
        return Outcome()
    word, _, text, note = parts.groups()
    command: Command | None = find_command(word, update.campaign.system if update.campaign else None)
    if command is None and (command := find_shorthand(word)):
        text = f"{word} {text}"
    if command is None and not update.private:
        return Outcome()
    given, page = menus.take_page(given)
    answers = Answers(line, given, update.reader.language)
    update.args, update.note = Args(text, answers), note.strip()
    job = partial(run_command, update, command) if command else partial(refuse_unknown, update, word)
    return _attempt(update, job, answers, key, page, pressed=pressed)


def _attempt(
    update: UpdateContext,
    job: Callable[[], Message | None],
    answers: Answers,
    key: str,
    page: int,
    *,
    pressed: bool = False,
) -> Outcome:
    """A question or a refusal rolls back whatever the job had done."""
    try:
        with transaction.atomic():
            message = job()
    except Ask as ask:
        menus.ask(update, ask, answers, key, page)
        outcome = Outcome()
    except Refusal as refusal:
        if pressed and not (isinstance(refusal, WordedRefusal) and refusal.buttons):
            return Outcome(explain(refusal).text(update.reader.language), refused=True)
        menus.refuse(update, refusal, key)
        outcome = Outcome(refused=True)
    else:
        if message:
            menus.reply(update, message)
        if update.origin.edits:
            Correctable.objects.filter(key=key).delete()
        return Outcome(verdicts=update.verdicts)
    if update.said:
        Correctable.objects.bulk_create([Correctable(key=key)], ignore_conflicts=True)
    return outcome
