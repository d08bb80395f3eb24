"""Telegram's HTML as Markdown, in which users' text stays text."""

import re
from html.parser import HTMLParser
from urllib.parse import quote


def to_markdown(html: str) -> str:
    converter = _MarkdownWriter()
    converter.feed(html)
    converter.close()
    return "".join(converter.pieces)


def escape_markdown(text: str) -> str:
    text = re.sub(
        r"[\\`*_\[\]#|~!]|^[^\S\n]*+[-+=]|(?<=\d)[.)](?=\s)",
        lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}",
        str(text),
        flags=re.MULTILINE,
    )
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class _MarkdownWriter(HTMLParser):
    MARKS = {"b": "**", "i": "*", "s": "~~"}

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.link = dict(attrs).get("href") or ""
        self.pieces.append("[" if tag == "a" else self.MARKS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append(f"]({quote(self.link, safe=':/?#&=%')})" if tag == "a" else self.MARKS.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.pieces.append(escape_markdown(data))
