"""In-character posts, which are outside the journal, and who was last active, which decides idle turns."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from secrets import token_hex
from typing import Any

from django.core.files.base import ContentFile
from django.db import transaction
from markupsafe import Markup, escape

from campaign.actions import deadlines
from campaign.actions.session import Session
from campaign.language import Phrase, clip, join_lines
from campaign.messaging import outbox
from campaign.messaging.notices import tell_gms
from campaign.models import Post, PostRevision
from campaign.narration.chat_access import show_unsent_picture
from campaign.narration.messages import Message
from campaign.narration.posts import show_attachment
from campaign.queries.view import View
from campaign.rules.common.rows import Character, CharacterSummary
from campaign.rules.common.visibility import GROUP
from campaign.storage.named_queries import read_gm_ids
from campaign.storage.sql import get_sql_table

POST_KEY = "post:"

_EDIT_SET_ASIDE = Phrase(
    "✏️ «{title}»: пост хода {turn} ({who}) изменён в чате. В хронике остаётся правка мастера, а новый текст — в "
    "истории поста:\n<blockquote>{text}</blockquote>",
    "✏️ “{title}”: a post of turn {turn} ({who}) was edited in the chat. The chronicle keeps the GM's version, and "
    "the new text is in the post's history:\n<blockquote>{text}</blockquote>",
)
_UNKNOWN_SPEAKER = Phrase("Голос", "A voice")
NAME_WITHHELD = Phrase(
    "Игроки не знают, кто это ({who}), поэтому пост подписан «{name}».",
    "The players don't know of {who}, so the post is signed “{name}”.",
)


def note_presence(session: Session, characters: Sequence[CharacterSummary]) -> None:
    """A command or post has come from the session's person, who plays these characters."""
    turn = session.campaign.turn
    if session.is_gm:
        session.set_unjournalled(gm_seen_turn=turn)
    for character in characters:
        session.set_unjournalled(player_seen_turn=turn)
        if character.seen_turn < turn:
            get_sql_table("character").update(character.id, {"seen_turn": turn})


def sign_post(session: Session, character: Character | None) -> str:
    """The name that readers may see on a post: none for the narrator, and «A voice» for one they do not know of."""
    if character is None:
        return ""
    return (
        character.name
        if View(session.state, GROUP).knows(character)
        else _UNKNOWN_SPEAKER.text(session.campaign.language)
    )


def add_post(
    session: Session,
    character: Character | None,
    text: str,
    html: str = "",
    *,
    waiting: bool = False,
    named: bool = False,
    **from_chat: Any,
) -> Post:
    """With no character it is the narrator's. `html` must be safe already.

    It is `named` if the group has already read the speaker's name, in the GM's own message. `from_chat` are the
    columns that tell of its message, such as `message_id`.
    """
    campaign = session.campaign
    post = Post.objects.create(
        campaign=campaign,
        turn=campaign.turn,
        at=session.now,
        after_entry=campaign.last_entry,
        person=session.person,
        character_id=character.id if character else None,
        author=character.name if character and named else sign_post(session, character),
        text=text,
        html=html or escape(text),
        waiting=waiting,
        **from_chat,
    )
    if character and character.pc:
        character.posted_turn = campaign.turn
    if session.is_gm and not waiting:
        _note_gm_post(session)
    return post


def revise_post(post: Post, text: str, html: str, now: datetime) -> None:
    html = html or escape(text)
    if (post.text, post.html) != (text, html):
        PostRevision.objects.create(post=post, replaced_at=now, text=post.text, html=post.html)
        post.text, post.html = text, html
        post.save(update_fields=["text", "html"])


def follow_edit(post: Post, text: str, html: str, now: datetime) -> None:
    """Its author has edited it in Telegram, which also reports a first reaction as an edit."""
    if not post.edited_at_desk:
        revise_post(post, text, html, now)
    elif text == post.text or post.revisions.filter(text=text).exists():
        return
    elif post.person_id in read_gm_ids(post.campaign_id):
        revise_post(post, text, html, now)
    else:
        PostRevision.objects.create(post=post, replaced_at=now, text=text, html=html, set_aside=True)
        notice = _EDIT_SET_ASIDE(title=post.campaign.title, who=post.author, turn=post.turn, text=clip(text, 300))
        tell_gms(post.campaign, Message(notice.html(post.campaign.language)))


def set_picture(post: Post, picture: bytes | None) -> None:
    """`picture` is a JPEG. It takes the place of any photo that is still to be fetched."""
    if post.picture.name:
        transaction.on_commit(partial(post.picture.storage.delete, post.picture.name))
        post.picture = ""
    if picture:
        post.picture.save(f"{token_hex(12)}.jpg", ContentFile(picture), save=False)
    post.file_id = ""
    post.save(update_fields=["picture", "file_id"])


def name_mail(post_id: int) -> str:
    """The key of the message that takes a post to the group."""
    return f"{POST_KEY}{post_id}"


def publish(session: Session, post: Post) -> None:
    """Send to the group a post that was written elsewhere."""
    if session.home is None:
        return
    campaign, reader, key = session.campaign, session.reader, name_mail(post.id)
    heading = Markup("<b>{}</b>").format(post.author) if post.author and not post.continues else None
    note = None if post.file_id or post.picture else show_attachment(post.attachment, reader)
    text = join_lines([heading, Markup(post.html) or None, note])
    if post.file_id:
        veiled = post.attachment.endswith(":spoiler")
        outbox.send_photo(session.home, post.file_id, Message(text), campaign_id=campaign.id, key=key, veiled=veiled)
        return
    if post.picture:
        try:
            with post.picture.open("rb") as picture:
                outbox.send_photo(session.home, picture.read(), Message(text), campaign_id=campaign.id, key=key)
            return
        except OSError:
            cause = reader.label("её файл не читается", "its file cannot be read")
            tell_gms(campaign, show_unsent_picture(campaign.title, cause, reader))
    if text:
        outbox.send(session.home, Message(text), campaign_id=campaign.id, key=key)


def release_waiting(session: Session) -> None:
    for row in get_sql_table("post").read({"campaign_id": session.campaign.id, "waiting": True}, ["id", "hidden"]):
        if not row["hidden"]:
            release(session, Post.objects.get(id=row["id"]))


def release(session: Session, post: Post) -> None:
    """Send a post that has waited, as of now."""
    campaign = session.campaign
    post.waiting, post.turn, post.at, post.after_entry = False, campaign.turn, session.now, campaign.last_entry
    if speaker := session.state.find(Character, post.character_id):
        post.author = sign_post(session, speaker)
    post.save(update_fields=["waiting", "turn", "at", "after_entry", "author"])
    publish(session, post)
    _note_gm_post(session)


def _note_gm_post(session: Session) -> None:
    campaign = session.campaign
    first = campaign.gm_posted_turn < campaign.turn
    session.set_unjournalled(gm_posted_turn=campaign.turn, gm_seen_turn=campaign.turn)
    if first and campaign.wait_for_gm:
        deadlines.restart_clock(session)
