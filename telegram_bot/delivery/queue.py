"""The sender's reads and writes of the outbox."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction

from campaign.files.chronicle import write_chronicle
from campaign.models import TELEGRAM
from campaign.models.mail import Outgoing
from campaign.storage.named_queries import read_waiting_mail

State = Outgoing.State

WINDOW = 50
LARGEST_FILE = 50 * 2**20

_MAIL = Outgoing.objects.filter(transport=TELEGRAM)


@dataclass(frozen=True)
class Receipt:
    """What became of a row. Only a row with a key needs its `message_id`."""

    row_id: int
    state: Outgoing.State
    message_id: int | None = None
    error: str = ""


def list_chats(state: Outgoing.State) -> list[int]:
    return list(_MAIL.filter(state=state).values_list("chat_id", flat=True).distinct())


def read_waiting(chat_id: int, done: Collection[int]) -> list[Outgoing]:
    """The head of a chat's queue, without its files. `done` rows have receipts that are not yet saved."""
    rows = read_waiting_mail(chat_id, WINDOW + len(done))
    return [row for row in rows if row.id not in done]


def find_last_waiting(chat_id: int) -> int:
    return _MAIL.filter(state=State.WAITING, chat_id=chat_id).order_by("id").values_list("id", flat=True).last() or 0


def read_content(row_id: int) -> bytes:
    """A chronicle is written only until it is too large to send."""
    row = Outgoing.objects.get(id=row_id)
    if row.campaign and (kind := (row.details or {}).get("chronicle")):
        content = bytearray()
        for piece in write_chronicle(row.campaign, kind):
            content += piece.encode()
            if len(content) > LARGEST_FILE:
                break
        return bytes(content)
    return bytes(row.content or b"")


def find_message(chat_id: int, key: str) -> int | None:
    """Telegram's id for the newest message sent under a key."""
    keyed = Outgoing.objects.filter(chat_id=chat_id, key=key, key__gt="", message_id__isnull=False)
    return keyed.order_by("id").values_list("message_id", flat=True).last()


def save_progress(row_id: int, parts_sent: int) -> None:
    Outgoing.objects.filter(id=row_id).update(parts_sent=parts_sent)


@transaction.atomic
def save_receipts(receipts: Sequence[Receipt]) -> None:
    alike: dict[tuple[Outgoing.State, int | None, str], list[int]] = {}
    for receipt in receipts:
        alike.setdefault((receipt.state, receipt.message_id, receipt.error), []).append(receipt.row_id)
    for (state, message_id, error), ids in alike.items():
        Outgoing.objects.filter(id__in=ids).update(state=state, message_id=message_id, error=error, content=None)
