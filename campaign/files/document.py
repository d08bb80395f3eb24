"""Reading YAML into nodes, within stated limits."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from campaign.files.decoding import decode, tidy
from campaign.files.nodes import Node
from campaign.files.problems import BadFile, Problem, quote
from campaign.language import Phrase

LARGEST_FILE = 4 * 2**20
DEEPEST_NESTING = 20
MOST_ALIASES = 5000
# Counted as if every alias were written out.
MOST_VALUES = 300_000

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

_UNREADABLE = Phrase("Не удалось открыть файл: {cause}.", "Cannot open the file: {cause}.")
_TOO_LARGE = Phrase("Файл больше {n} МБ.", "The file is larger than {n} MB.")(n=LARGEST_FILE // 2**20)
_TOO_DEEP = Phrase("Вложенность глубже {n} уровней.", "Nested more than {n} levels deep.")(n=DEEPEST_NESTING)
_TOO_MANY_ALIASES = Phrase("Ссылок (*имя) больше {n}.", "More than {n} aliases (*name).")(n=MOST_ALIASES)
_TOO_MANY_VALUES = Phrase(
    "В файле больше {n} значений, считая повторы по ссылкам (*имя).",
    "The file holds more than {n} values, counting those that aliases (*name) repeat.",
)(n=MOST_VALUES)
_EMPTY = Phrase("Файл пуст.", "The file is empty.")
_SECOND_DOCUMENT = Phrase(
    "После «---» начинается второй документ, а кампания в файле одна.",
    "A second document starts after “---”, but a file holds one campaign.",
)
_NO_ANCHOR = Phrase(
    "Ссылка *{name} ни на что не указывает. Текст, который начинается с «*», возьмите в кавычки.",
    "The alias *{name} points to nothing. Put text that starts with “*” in quotes.",
)
_TAG = Phrase(
    "Теги YAML не поддерживаются. Текст, который начинается с «!», возьмите в кавычки.",
    "YAML tags are not supported. Put text that starts with “!” in quotes.",
)
_CONTROL = Phrase("Недопустимый символ U+{code}.", "The character U+{code} is not allowed.")
_SYNTAX = Phrase("Не читается как YAML: {hint}", "Not valid YAML: {hint}")
# What pasting from a chat or a web page brings along. The parser's own complaint would point elsewhere.
_PASTED = {
    r"^```": Phrase("уберите строки с «```».", "remove the lines with “```”."),
    r"^[ -]{0,40}\w{1,40}:\xa0": Phrase(
        "после двоеточия стоит неразрывный пробел, замените его обычным.",
        "a no-break space follows the colon; replace it with a plain one.",
    ),
}
# The parser's complaint, and what its author most likely has to do.
_HINTS = {
    r"'\\t'": Phrase("замените табуляцию пробелами.", "replace the tab with spaces."),
    "character '[@`%]'": Phrase(
        "значение, которое начинается с «@», «`» или «%», возьмите в кавычки.",
        "put a value that starts with “@”, “`” or “%” in quotes.",
    ),
    "mapping values are not": Phrase(
        "проверьте отступ, а текст с двоеточием возьмите в кавычки.",
        "check the indent, and put text with a colon in quotes.",
    ),
    "escape": Phrase("в двойных кавычках «\\» пишется как «\\\\».", "within double quotes, write “\\” as “\\\\”."),
    "quoted scalar": Phrase("не закрыта кавычка из строки {opened}.", "the quote on line {opened} is never closed."),
    "flow": Phrase(
        "не закрыта скобка из строки {opened}, пропущена запятая или текст со скобками не взят в кавычки.",
        "the bracket on line {opened} is never closed, a comma is missing, or text with brackets needs quotes.",
    ),
    "expected ':'": Phrase(
        "в строке {opened} после ключа нужны двоеточие и пробел.",
        "the key on line {opened} needs a colon and a space after it.",
    ),
    "": Phrase("проверьте отступы, кавычки и скобки.", "check the indents, quotes and brackets."),
}


def read_file(path: Path) -> Node:
    try:
        with path.open("rb") as file:
            return read_document(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise BadFile(Problem(0, _UNREADABLE(cause=error.strerror))) from error


def read_document(content: bytes | str) -> Node:
    if len(content) > LARGEST_FILE:
        raise BadFile(Problem(0, _TOO_LARGE))
    text = tidy(content if isinstance(content, str) else decode(content))
    if found := _UNPRINTABLE.search(text):
        raise BadFile(Problem(text.count("\n", 0, found.start()) + 1, _CONTROL(code=f"{ord(found[0]):04X}")))
    return _Composer(_parse(text)).compose()


def _parse(text: str) -> Iterator[Any]:
    line = 1
    try:
        for event in YAML(typ="safe", pure=True).parse(text):
            line = event.end_mark.line + 1
            yield event
    except MarkedYAMLError as error:
        for sign, advice in _PASTED.items():
            if found := re.search(sign, text, re.MULTILINE):
                raise BadFile(Problem(text.count("\n", 0, found.start()) + 1, _SYNTAX(hint=advice))) from error
        line = error.problem_mark.line + 1 if error.problem_mark else line
        opened = error.context_mark.line + 1 if error.context_mark else line
        hint = next(hint for sign, hint in _HINTS.items() if re.search(sign, f"{error.context} {error.problem}"))
        raise BadFile(Problem(line, _SYNTAX(hint=hint(opened=opened)))) from error
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        # An unknown %YAML version and an escape beyond Unicode escape the parser's own errors.
        raise BadFile(Problem(line, _SYNTAX(hint=_HINTS[""]))) from error


class _Composer:
    def __init__(self, stream: Iterator[Any]) -> None:
        self.stream = stream
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.values = 0
        self.aliases = 0
        self.deepest = 0

    def compose(self) -> Node:
        roots = [self._read(next(self.stream), 0) for e in self.stream if isinstance(e, events.DocumentStartEvent)]
        roots = [root for root in roots if not root.null]
        if len(roots) > 1:
            raise roots[1].error(_SECOND_DOCUMENT)
        if not roots:
            raise BadFile(Problem(0, _EMPTY))
        return roots[0]

    def _read(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            return self._repeat(event.anchor, line, depth)
        before, deepest, self.deepest = self.values, self.deepest, depth
        self._count(1, depth, line)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise BadFile(Problem(line, _TAG))
        if isinstance(event, events.ScalarEvent):
            node = Node(line, _join_surrogates(event.value, line), plain=not event.style and event.tag is None)
        else:
            parts = []
            while not isinstance(part := next(self.stream), events.CollectionEndEvent):
                parts.append(self._read(part, depth + 1))
            node = Node(line, parts if isinstance(event, events.SequenceStartEvent) else _pair(parts))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def _repeat(self, anchor: str, line: int, depth: int) -> Node:
        self.aliases += 1
        if self.aliases > MOST_ALIASES:
            raise BadFile(Problem(line, _TOO_MANY_ALIASES))
        if anchor not in self.anchors:
            raise BadFile(Problem(line, _NO_ANCHOR(name=quote(anchor))))
        node, size, height = self.anchors[anchor]
        self._count(size, depth + height, line)
        return node

    def _count(self, values: int, depth: int, line: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if self.values > MOST_VALUES or depth > DEEPEST_NESTING:
            raise BadFile(Problem(line, _TOO_DEEP if depth > DEEPEST_NESTING else _TOO_MANY_VALUES))


def _pair(parts: list[Node]) -> tuple[tuple[Node, Node], ...]:
    """Pair keys with values. `<<: *anchor` brings in the pairs that the mapping does not give itself."""
    own: list[tuple[Node, Node]] = []
    merged: list[Node] = []
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if key.plain and key.value == "<<":
            merged.extend([value] if value.is_mapping else value.items())
        else:
            # The parser places a missing value at whatever follows it.
            own.append((key, Node(key.line, "", plain=True) if value.plain and not value.value else value))
    for source in merged:
        given = {key.text().casefold() for key, _ in own}
        own.extend(pair for pair in source.pairs() if pair[0].text().casefold() not in given)
    return tuple(own)


def _join_surrogates(text: str, line: int) -> str:
    """JSON, which is YAML too, writes an emoji as two escaped halves."""
    if _UNSTORABLE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        if found := _UNSTORABLE.search(text):
            raise BadFile(Problem(line, _CONTROL(code=f"{ord(found[0]):04X}")))
    return text
