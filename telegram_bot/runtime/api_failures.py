"""What Telegram's refusals mean. It has no error codes for them, so they are told apart by their words."""

from enum import Enum, auto

from aiogram.exceptions import (
    TelegramAPIError,
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
)


class Failure(Enum):
    PASSING = auto()
    MIGRATED = auto()
    CHAT_LOST = auto()
    TOPIC_CLOSED = auto()
    TOPIC_DELETED = auto()
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    BAD_MARKUP = auto()
    BAD_BUTTONS = auto()
    REJECTED = auto()


_BY_WORDS = {
    "chat not found": Failure.CHAT_LOST,
    "peer_id_invalid": Failure.CHAT_LOST,
    "not enough rights to send text": Failure.CHAT_LOST,
    "have no rights to send": Failure.CHAT_LOST,
    "chat_write_forbidden": Failure.CHAT_LOST,
    "topic_closed": Failure.TOPIC_CLOSED,
    "topic_deleted": Failure.TOPIC_DELETED,
    "message thread not found": Failure.TOPIC_DELETED,
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_GONE,
    "message can't be edited": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
    "can't parse entities": Failure.BAD_MARKUP,
    "entities_too_long": Failure.BAD_MARKUP,
    "entity_": Failure.BAD_MARKUP,
    "text is too long": Failure.BAD_MARKUP,
    "button": Failure.BAD_BUTTONS,
    "reply markup": Failure.BAD_BUTTONS,
}


def classify(error: TelegramAPIError) -> Failure:
    if isinstance(error, TelegramMigrateToChat):
        return Failure.MIGRATED
    if isinstance(error, TelegramForbiddenError):
        return Failure.CHAT_LOST
    if not isinstance(error, TelegramBadRequest | TelegramEntityTooLarge):
        return Failure.PASSING
    description = error.message.lower()
    return next((failure for words, failure in _BY_WORDS.items() if words in description), Failure.REJECTED)
