"""From the bytes that an editor saved to text."""

import codecs
import re
import unicodedata

from campaign.files.problems import BadFile, Problem
from campaign.language import Phrase

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG", b"SQLite format")
_RUSSIAN_UTF8 = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
# What text in another single-byte encoding turns into when it is read as Windows-1251.
_NOT_RUSSIAN = re.compile("[A-Za-z][а-яА-Я][A-Za-z]|[A-Za-z]{2}[а-яА-Я]|[а-яА-Я][a-z]{2}|[ЂЃѓЉЊЌЋЏђљњќћџЎ¤¦¬Ґ]")
_ODD_INDENT = re.compile(r"^(?:[ \xa0]|-(?=[ \xa0]))+", re.MULTILINE)

_DOCUMENT = Phrase(
    "Это не текстовый файл. Сохраните кампанию как обычный текст (YAML).",
    "This is not a text file. Save the campaign as plain text (YAML).",
)
_ENCODING = Phrase(
    "Не удалось понять кодировку. Сохраните файл в UTF-8.", "The encoding cannot be told. Save the file as UTF-8."
)


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Russian in Windows-1251, and refuse to guess at anything else."""
    if content.startswith(_NOT_TEXT):
        raise BadFile(Problem(0, _DOCUMENT))
    encoding = _find_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        text = content.decode("cp1251", "replace")
        if encoding == "utf-8" and not _RUSSIAN_UTF8.search(content) and _is_russian(text):
            return text
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadFile(Problem(line, _ENCODING)) from error


def tidy(text: str) -> str:
    """Undo what editors and copying do to a text without its author seeing it."""
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").removesuffix("\x1a"))
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    text = _ODD_INDENT.sub(lambda indent: indent[0].replace("\xa0", " "), text)
    return "\n".join(line.rstrip(" \t") for line in text.split("\n"))


def _find_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Unmarked UTF-16 gives itself away by the zero half of each ASCII letter.
    even, odd = content[:2000:2].count(0), content[1:2000:2].count(0)
    if max(even, odd) * 10 > len(content[:2000]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _is_russian(text: str) -> bool:
    """KOI8-R read as Windows-1251 has its cases swapped: «жОРИК»."""
    if "\ufffd" in text or _NOT_RUSSIAN.search(text):
        return False
    return len(re.findall(r"\b[а-я][А-Я]", text)) <= len(re.findall(r"\b[А-Я][а-я]", text))
