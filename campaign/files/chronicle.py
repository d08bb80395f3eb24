"""The chronicle: what the group saw, as a page or as Markdown. It streams, so that its length costs no memory."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress

import nh3
from django.template.loader import render_to_string
from django.utils import translation
from markupsafe import Markup

from campaign.files.markdown import escape_markdown, to_markdown
from campaign.files.story import Passage, list_turns, walk_story
from campaign.language import Reader
from campaign.models import Campaign, Entry, Post
from campaign.narration.event_messages import MessageContext, tell
from campaign.narration.posts import show_post

_BODY = "<!-- story -->"
_CLEANER = nh3.Cleaner(
    tags={"b", "i", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler", "details", "summary"},
    attributes={"a": {"href"}},
    url_schemes={"http", "https"},
)


def to_web(html: str, reader: Reader) -> Markup:
    """Telegram's HTML for a page. It is cleaned again, since it has been in the database."""
    folded = reader("<details><summary>Броски</summary>", "<details><summary>The rolls</summary>")
    html = re.sub(
        r"\n?<blockquote expandable>(.*?)</blockquote>\n?", rf"{folded}\1</details>", str(html), flags=re.DOTALL
    )
    return Markup(_CLEANER.clean(html))


def write_chronicle(
    campaign: Campaign, kind: str, turns: range | None = None, navigation: str = "", *, story_only: bool = False
) -> Iterator[str]:
    """`kind` is html or md. A file has no `navigation`, and gets contents and a switch of its own."""
    reader, turn = Reader(campaign.language), None
    context = {"navigation": navigation, "contents": [] if navigation else list_turns(campaign)}
    with translation.override(campaign.language):
        page = render_to_string("chronicle/page.html", {"campaign": campaign, **context})
    head, tail = page.rsplit(_BODY, 1) if kind == "html" else (f"# {escape_markdown(campaign.title)}\n", "")
    yield head
    places = dict(campaign.locations.values_list("id", "name"))
    for passages in walk_story(campaign, turns, story_only=story_only):
        split, scene = len({each.scene for each in passages if each.scene}) > 1, None
        for passage in passages:
            if (told := _tell(passage, reader)) is None:
                continue
            if passage.part.turn != turn:
                turn, title = passage.part.turn, reader("Ход {n}", "Turn {n}", n=passage.part.turn)
                yield f'<h2 id="turn-{turn}">{title}</h2>\n' if kind == "html" else f"\n## {title}\n"
            if split and passage.scene != scene:
                yield _write_scene(places.get(passage.scene or 0, ""), kind)
            scene = passage.scene
            yield (_write_html if kind == "html" else _write_markdown)(passage.part, told, reader)
    if turn is None:
        empty = reader("Здесь пока пусто.", "Nothing here yet.")
        yield f'<p class="empty">{empty}</p>' if kind == "html" else f"\n{empty}\n"
    yield tail


def _write_scene(name: str, kind: str) -> str:
    """With no name, the scene before has ended."""
    if kind == "html":
        return Markup('<h3 class="scene">{}</h3>\n').format(name) if name else "<hr>\n"
    return f"\n### {escape_markdown(name)}\n" if name else "\n---\n"


def _tell(passage: Passage, reader: Reader) -> str | None:
    """What was undone is left out, unless it rolled dice: those stay on view."""
    part, note = passage.part, passage.note
    if isinstance(part, Post):
        return show_post(part, reader, with_picture=bool(part.picture))
    context = MessageContext(part.number, note)
    message = tell(passage.events, reader, context) if part.dice or not part.undone_by else None
    return message.text if message else Markup("<i>{}</i>").format(note) if note and not part.undone_by else None


def read_picture(post: Post) -> str:
    with suppress(OSError, ValueError), post.picture.open("rb") as picture:
        return f"data:image/jpeg;base64,{b64encode(picture.read()).decode()}"
    return ""


def _write_html(part: Post | Entry, told: str, reader: Reader) -> str:
    if isinstance(part, Entry):
        mark = reader("<em>отменено</em>", "<em>undone</em>") if part.undone_by else ""
        return Markup('<aside class="{}">{}{}</aside>\n').format("undone" if mark else "", mark, to_web(told, reader))
    picture = Markup('<img alt="" src="{}">').format(source) if part.picture and (source := read_picture(part)) else ""
    if picture and part.attachment.endswith(":spoiler"):
        picture = Markup("<details><summary>▒▒▒</summary>{}</details>").format(picture)
    author = "" if part.continues else Markup("<h3>{}</h3>").format(part.author or reader("Мастер", "The GM"))
    template = Markup('<article class="{}">{}{}<div>{}</div></article>\n')
    return template.format("" if part.author else "narrator", author, picture, to_web(told, reader))


def _write_markdown(part: Post | Entry, told: str, reader: Reader) -> str:
    # What a post replies to stands first, and is a paragraph of its own.
    quote, _, rest = told.partition("</blockquote>") if told.startswith("<blockquote>") else ("", "", told)
    lines = [*(f"> {line.strip()}" for line in to_markdown(quote).splitlines()), *[""] * bool(quote)]
    lines += [line.strip() for line in to_markdown(rest).strip().splitlines()]
    if isinstance(part, Entry):
        lines = [f"*{reader('отменено', 'undone')}*", *lines] if part.undone_by else lines
        return "\n" + "".join(f"> {line}  \n" for line in lines)
    picture = [f"![]({source})"] if part.picture and (source := read_picture(part)) else []
    if picture and part.attachment.endswith(":spoiler"):
        picture = [f"<details><summary>▒▒▒</summary>{picture[0]}</details>"]
    author = [] if part.continues else [f"**{escape_markdown(part.author or reader('Мастер', 'The GM'))}**"]
    return "\n" + "".join(f"{line}  \n" for line in (*author, *picture, *lines))
