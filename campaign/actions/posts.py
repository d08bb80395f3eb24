"""In-character posts, which are outside the journal, and who was last active, which decides idle turns."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup, escape

from campaign.actions import deadlines
from campaign.actions.session import Session
from campaign.language import Phrase
from campaign.messaging import outbox
from campaign.messaging.notices import tell_gms
from campaign.models import Post, PostRevision
from campaign.narration.chat_access import show_unsent_picture
from campaign.narration.messages import Message
from campaign.queries.view import View
from campaign.rules.common.rows import Character, CharacterSummary
from campaign.rules.common.visibility import GROUP
from campaign.storage.sql import get_sql_table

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
    chat_id: int | None = None,
    message_id: int | None = None,
    waiting: bool = False,
    named: bool = False,
) -> Post:
    """With no character it is the narrator's. `html` must be safe already.

    It is `named` if the group has already read the speaker's name, in the GM's own message.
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
        chat_id=chat_id,
        message_id=message_id,
        waiting=waiting,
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


def publish(session: Session, post: Post) -> None:
    """Send to the group a post that was written elsewhere."""
    if session.home is None:
        return
    text = Markup("<b>{}</b>\n{}").format(post.author, Markup(post.html)) if post.author else Markup(post.html)
    campaign, reader = session.campaign, session.reader
    if post.picture:
        try:
            with post.picture.open("rb") as picture:
                outbox.send_photo(session.home, picture.read(), Message(text), campaign_id=campaign.id)
            return
        except OSError:
            cause = reader.label("её файл не читается", "its file cannot be read")
            tell_gms(campaign, show_unsent_picture(campaign.title, cause, reader))
    outbox.send(session.home, Message(text), campaign_id=campaign.id)


def release_waiting(session: Session) -> None:
    campaign = session.campaign
    for row in get_sql_table("post").read(
        {"campaign_id": campaign.id, "waiting": True}, ["id", "hidden", "character_id"]
    ):
        if not row["hidden"]:
            values = {"waiting": False, "turn": campaign.turn, "at": session.now, "after_entry": campaign.last_entry}
            if speaker := session.state.find(Character, row["character_id"]):
                values["author"] = sign_post(session, speaker)
            get_sql_table("post").update(row["id"], values)
            publish(session, Post.objects.get(id=row["id"]))
            _note_gm_post(session)


def _note_gm_post(session: Session) -> None:
    campaign = session.campaign
    first = campaign.gm_posted_turn < campaign.turn
    session.set_unjournalled(gm_posted_turn=campaign.turn, gm_seen_turn=campaign.turn)
    if first and campaign.wait_for_gm:
        deadlines.restart_clock(session)
