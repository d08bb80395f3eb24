"""Setting a table up, playing at it, and saving what was played.

A table's time stands still until it is skipped, and the turn clock passes its campaign over.
"""

from datetime import timedelta
from math import ceil
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from campaign.actions import campaigns
from campaign.actions.clock import tick
from campaign.actions.deleting import delete_campaign
from campaign.actions.dice_sources import RecordedDice, SystemDice
from campaign.actions.people import meet
from campaign.actions.session import Moment
from campaign.actions.transaction import act
from campaign.files.exporting import describe_campaign, write_yaml
from campaign.files.importing import import_campaign
from campaign.files.nodes import Node
from campaign.language import Phrase
from campaign.messaging.addresses import Address
from campaign.models import DRAFT, PRACTICE, Campaign, Character, Outgoing, Person
from campaign.models.practice import SEATS, PracticeMove, PracticeTable, find_chat, name_seat
from campaign.storage.named_queries import lock_campaign
from campaign.storage.steps import Work, write_in_steps
from campaign.storage.writer import write
from telegram_bot.replay.judging import describe_state
from telegram_bot.replay.simulated_chat import Screen, SimulatedChat
from telegram_bot.routing.dispatcher import Outcome
from telegram_bot.routing.updates import Sender

MOST_TABLES = 8
# A replay starts on another day, so it must wait long enough for any schedule.
_ANY_SCHEDULE = timedelta(days=32)
_GM, _NEWCOMER = Phrase("Мастер", "GM"), Phrase("Новичок", "Newcomer")
_NO_DEADLINE = Phrase(
    "Срока сейчас нет. Мастер может завершить ход сам: /endturn",
    "There is no deadline now. The GM can end the turn: /endturn",
)


def get_campaign(table: PracticeTable) -> Campaign:
    assert table.campaign is not None
    return table.campaign


def _take_seat(table: PracticeTable, seat: int) -> Person:
    person = meet(find_chat(table, seat), "", "", "")
    Person.objects.filter(id=person.id).update(started=True)
    return person


def set_up(user: User, root: Node, demo: str = "") -> PracticeTable:
    """Every PC gets a seat, and one more is kept for trying `/join`. The table has no campaign until it is ready."""
    table, moment = write(PracticeTable.objects.create, user=user, demo=demo), Moment.present()
    gm, seats = write(_take_seat, table, 0), dict[str, int]()

    def seat_player(name: str) -> Person:
        return _take_seat(table, seats.setdefault(name, len(seats) + 1))

    def seat_the_rest(unclaimed: list[int]) -> Work:
        for character_id in unclaimed:
            Character.objects.filter(id=character_id).update(player=seat_player(f"#{character_id}"))
            yield
        Campaign.objects.filter(id=campaign.id).update(paused=False)

    try:
        campaign = import_campaign(root, gm, moment, transport=DRAFT, find_player=seat_player).campaign
    except Exception:
        write(table.delete)
        raise
    pcs = campaign.characters.filter(pc=True)
    write_in_steps(seat_the_rest(list(pcs.filter(player=None).order_by("id").values_list("id", flat=True))))
    names = [name for _, name in sorted(dict(pcs.order_by("-id").values_list("player__telegram_id", "name")).items())]
    table.seats = [_GM.text(campaign.language), *names, _NEWCOMER.text(campaign.language)]
    table.start = write_yaml(
        describe_campaign(campaign.id, lambda person: name_seat((person.telegram_id or 0) % SEATS))
    )
    write(_open, table, campaign.id, gm, moment)
    for old in list(PracticeTable.objects.filter(user=user).exclude(campaign=None).order_by("-id")[MOST_TABLES:]):
        clear(old)
    return table


@transaction.atomic
def _open(table: PracticeTable, campaign_id: int, gm: Person, moment: Moment) -> None:
    with act(campaign_id, gm, moment) as session:
        campaigns.open_draft(session, PRACTICE)
        campaigns.attach(session, Address(PRACTICE, find_chat(table)))
    table.campaign = session.campaign
    table.save()


def clear(table: PracticeTable) -> None:
    chats = [find_chat(table, seat) for seat in (None, *range(len(table.seats)))]
    delete_campaign(get_campaign(table).id)
    write(Outgoing.objects.filter(transport=PRACTICE, chat_id__in=chats).delete)
    write(Person.objects.filter(telegram_id__in=chats).delete)


def read_screen(table: PracticeTable) -> Screen:
    screen, chats = Screen(), [find_chat(table, seat) for seat in (None, *range(len(table.seats)))]
    screen.apply(
        Outgoing.objects.filter(transport=PRACTICE, state=Outgoing.State.SENT, chat_id__in=chats)
        .defer("content")
        .order_by("id")
    )
    return screen


@transaction.atomic
def play(table: PracticeTable, seat: int, *, private: bool, say: str = "", press: str = "") -> str:
    """Say something, press a button by its data, or with neither skip to the deadline. Returns a toast."""
    campaign, dice = lock_campaign(get_campaign(table).id), RecordedDice(SystemDice())
    moment, simulated_chat = (
        Moment(campaign.created_at, dice),
        SimulatedChat(PRACTICE, find_chat(table), campaign.title),
    )
    sender = Sender(find_chat(table, seat), table.seats[seat], language=campaign.language)
    move = PracticeMove(table=table, seat=seat, after_mail=Outgoing.objects.aggregate(last=Max("id"))["last"] or 0)
    step: dict[str, Any] = {"from": name_seat(seat)}
    if say:
        outcome = simulated_chat.say(sender, say, table.moves.count() + 1, moment, private=private, admin=not seat)
        step |= {"say": say, **({"private": True} if private else {})}
    elif press:
        shown = [
            each for each in read_screen(table).shown_messages if each.chat_id in (simulated_chat.chat_id, sender.id)
        ]
        labels = [
            each["text"]
            for shown_message in shown
            for row in shown_message.buttons
            for each in row
            if each.get("callback_data") == press
        ]
        outcome = simulated_chat.press(sender, press if labels else "", moment, admin=not seat)
        if outcome.toast or not labels:
            return outcome.toast
        step["press"] = labels[0]
    elif campaign.wake_at is None or campaign.deadline is None:
        return _NO_DEADLINE.text(campaign.language)
    else:
        skipped = campaign.deadline - campaign.created_at - campaign.clock_offset
        Campaign.objects.filter(id=campaign.id).update(clock_offset=campaign.clock_offset + skipped)
        tick(campaign.id, moment)
        outcome, step = Outcome(), {"wait": _write_wait(_ANY_SCHEDULE if campaign.turn_schedule else skipped)}
    move.step = step | ({"dice": dice.faces} if dice.faces else {}) | ({"refused": True} if outcome.refused else {})
    move.save()
    return ""


def _write_wait(length: timedelta) -> str:
    seconds = ceil(length.total_seconds())
    return f"{seconds}s" if seconds % 3600 else f"{seconds // 3600}h"


def write_script(table: PracticeTable) -> str:
    """The last step expects the game as it stands, so that a replay that goes another way fails."""
    order = ("from", "say", "press", "wait", "private", "dice", "refused")
    steps = [{key: move.step[key] for key in order if key in move.step} for move in table.moves.order_by("id")]
    if steps:
        state = describe_state(campaign := get_campaign(table))
        expected = {
            name: {key: value for key, value in values.items() if value is not None} for name, values in state.items()
        }
        steps[-1] |= {"turn": campaign.turn, "expect": expected}
    return table.start + write_yaml({"script": steps})
