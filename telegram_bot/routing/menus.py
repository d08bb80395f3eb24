"""Questions, refusals and replies, each in the one message that belongs to its command."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from campaign.messaging import keyboards, outbox
from campaign.messaging.addresses import Address
from campaign.messaging.announcing import answer, point_to_private
from campaign.narration.messages import Button, Message, Rows, lay_out
from campaign.narration.refusals import Refused, explain
from campaign.parsing.args import Answers, Ask
from campaign.parsing.questions import MARK
from campaign.rules.refusal import Refusal
from telegram_bot.routing.context import Visit

PAGE = f"{MARK}page:"
CHOICES_ON_A_PAGE = 24
# A phone fits about this many letters in a row of buttons.
_ROW_WIDTH = 36


def take_page(given: Sequence[str]) -> tuple[Sequence[str], int]:
    return (given[:-1], int(given[-1].removeprefix(PAGE))) if given and given[-1].startswith(PAGE) else (given, 0)


def ask(visit: Visit, question: Ask, answers: Answers, key: str, page: int) -> None:
    voice, line, used = visit.voice, answers.line, tuple(answers.used)
    first = page * CHOICES_ON_A_PAGE
    buttons = [
        Button(
            each.label if isinstance(each.label, str) else each.label.text(voice.language), line, (*used, each.answer)
        )
        for each in question.choices[first : first + CHOICES_ON_A_PAGE]
    ]
    across = max(1, min(4, _ROW_WIDTH // (3 + max((len(button.label) for button in buttons), default=0))))
    rows = lay_out(buttons, across)
    if len(question.choices) > CHOICES_ON_A_PAGE:
        following = page + 1 if first + CHOICES_ON_A_PAGE < len(question.choices) else 0
        rows.append([Button(voice.label("Ещё ▸", "More ▸"), line, (*used, f"{PAGE}{following}"))])
    back = [Button(voice.label("◂ Назад", "◂ Back"), line, used[:-1])] if used else []
    rows.append([*back, Button(voice.label("✖ Отмена", "✖ Cancel"), "/cancel")])
    text = voice.say(question.prompt)
    if question.typed:
        text += voice("\n<i>Напишите ответ следующим сообщением.</i>", "\n<i>Type the answer as your next message.</i>")
    if not visit.private:
        text = Markup("{}: {}").format(visit.sender.name, text)
    address = reply(visit, Message(text, _claim(visit, rows), visit.answers_privately or question.private), key)
    if question.typed and visit.person:
        keyboards.await_answer(address, key, visit.person.id, line, used, visit.moment.now)


def refuse(visit: Visit, refusal: Refusal, key: str) -> None:
    rows, private = (refusal.buttons, refusal.private) if isinstance(refusal, Refused) else ((), False)
    text = Markup("⛔ ") + visit.voice.say(explain(refusal))
    reply(visit, Message(text, _claim(visit, rows), private or visit.answers_privately), key)


def reply(visit: Visit, message: Message, key: str = "") -> Address:
    """Returns where the message went. What is private never goes to a group."""
    origin, campaign_id = visit.origin, visit.game.id if visit.game else None
    if message.private and not visit.private:
        person = visit.person
        point_away(visit)
        address = Address(origin.address.transport, visit.sender.id)
        if person:
            outbox.send(
                address, message, campaign_id=campaign_id, key=key, knock=origin.address if person.started else None
            )
        return address
    if key and not origin.edits:
        outbox.send(origin.address, message, campaign_id=campaign_id, key=key, reply_to=origin.reply_to)
    else:
        answer(origin, message, campaign_id)
    return origin.address


def point_away(visit: Visit) -> None:
    """Tell a group that the answer is in private, with a way there for one who has not started the bot."""
    if not visit.private:
        username = "" if visit.person and visit.person.started else visit.bot.username
        point_to_private(visit.origin, visit.voice, visit.game.id if visit.game else None, username)


def _claim(visit: Visit, rows: Rows) -> Rows:
    """Only the sender may press these, and a press changes this very message."""
    if visit.person is None:
        return ()
    return [[replace(button, owner=visit.person.id, in_place=True) for button in row] for row in rows]
