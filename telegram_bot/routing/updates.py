"""The few facts that Prival needs from a raw Telegram update.

It reads plain JSON, so that replays, the practice table and the web process never have to import aiogram.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.files.keys import NEWEST_FORMAT
from campaign.parsing.questions import MARK

Raw = Mapping[str, Any]

# What PostgreSQL cannot store, and the mark of answers that only buttons may give. Each is one UTF-16 unit, like the
# character that replaces it, so the offsets of entities stay true.
_UNSTORABLE = re.compile(f"[\x00\ud800-\udfff{MARK}]")
_PRESENT = ("creator", "administrator", "member", "restricted")
_TEXT_HOLDERS = ("summary", "text", "alternative_text", "expression", "blocks", "items", "cells", "caption", "credit")


@dataclass(frozen=True)
class BotInfo:
    """`file_format` gives the defaults of a new campaign. A replay's bot has those of its script."""

    id: int
    username: str
    file_format: int = NEWEST_FORMAT


@dataclass(frozen=True)
class Sender:
    """`anonymous` is an admin or a channel that writes in a chat's name; its `id` is then that chat's."""

    id: int
    name: str
    username: str = ""
    language: str = ""
    anonymous: bool = False

    @property
    def speaks(self) -> str:
        """Russian unless the app is set to a language whose speakers are unlikely to read it."""
        return "ru" if self.language[:2] in ("", "ru", "be", "kk") else "en"


@dataclass(frozen=True)
class ChatPlace:
    chat_id: int
    thread_id: int | None = None
    title: str = ""
    has_topics: bool = False


@dataclass(frozen=True)
class ChatMessage:
    sender: Sender
    place: ChatPlace
    message_id: int
    text: str
    entities: Sequence[Raw] = ()
    edited: bool = False
    replied_to: Sender | None = None


@dataclass(frozen=True)
class ButtonPress:
    sender: Sender
    data: str


@dataclass(frozen=True)
class BotAdded:
    """The bot has been added to a group."""

    sender: Sender
    place: ChatPlace


def read_update(raw: Raw) -> ChatMessage | ButtonPress | BotAdded | None:
    """None for all that Prival passes over: forwards, bots' messages, service messages and other kinds of update."""
    if query := raw.get("callback_query"):
        return ButtonPress(read_user(query["from"]), _clean(query.get("data", "")))
    if change := raw.get("my_chat_member"):
        was, now = (change[side]["status"] in _PRESENT for side in ("old_chat_member", "new_chat_member"))
        joined = now and not was and change["chat"]["type"] in ("group", "supergroup")
        return BotAdded(read_user(change["from"]), _read_place(change)) if joined else None
    message = raw.get("message") or raw.get("edited_message")
    if not message or message.get("forward_origin") or message.get("is_automatic_forward") or message.get("via_bot"):
        return None
    sender, place = _read_sender(message), _read_place(message)
    text = message.get("text") or message.get("caption") or "\n".join(_read_blocks(message.get("rich_message", {})))
    if sender is None or not text.strip():
        return None

    return ChatMessage(
        sender,
        place,
        message["message_id"],
        _clean(text),
        message.get("entities") or message.get("caption_entities") or (),
        edited="message" not in raw,
        replied_to=_read_replied_to(message),
    )


def _read_replied_to(message: Raw) -> Sender | None:
    """In a topic, a message that answers nothing is given as a reply to the topic's opening."""
    replied = message.get("reply_to_message")
    if not replied or (
        message.get("is_topic_message") and replied.get("message_id") == message.get("message_thread_id")
    ):
        return None
    sender = _read_sender(replied)
    return None if sender is None or sender.anonymous else sender


def _read_sender(message: Raw) -> Sender | None:
    if chat := message.get("sender_chat"):
        return Sender(chat["id"], _clean(message.get("author_signature") or chat.get("title", "")), anonymous=True)
    user = message.get("from")
    return read_user(user) if user and not user.get("is_bot") else None


def read_user(user: Raw) -> Sender:
    name = " ".join(filter(None, (user.get("first_name"), user.get("last_name"))))
    return Sender(user["id"], _clean(name), user.get("username", ""), user.get("language_code", ""))


def _read_place(message: Raw) -> ChatPlace:
    """Ordinary reply threads carry a thread id too, but only a topic's can be sent to."""
    thread_id = message.get("message_thread_id") if message.get("is_topic_message") else None
    return ChatPlace(
        message["chat"]["id"],
        thread_id,
        _clean(message["chat"].get("title", "")),
        bool(thread_id or message["chat"].get("is_forum")),
    )


def _read_blocks(block: Any) -> Iterator[str]:
    """The lines of a rich message, whatever its blocks are nested in."""
    if isinstance(block, list):
        for each in block:
            yield from _read_blocks(each)
    elif isinstance(block, dict):
        for key in _TEXT_HOLDERS:
            if key in ("blocks", "items", "cells"):
                yield from _read_blocks(block.get(key))
            elif line := _read_rich_text(block.get(key)):
                yield line


def _read_rich_text(text: Any) -> str:
    if isinstance(text, list):
        return "".join(map(_read_rich_text, text))
    if isinstance(text, dict):
        return _read_rich_text(next((text[key] for key in _TEXT_HOLDERS if key in text), ""))
    return text if isinstance(text, str) else ""


def _clean(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
