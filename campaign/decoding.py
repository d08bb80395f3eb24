"""From the bytes that an editor saved to text, for every file that people write by hand."""

from math import inf

from charset_normalizer import from_bytes

# Any bytes can be read in these, so a file that seems to be in one is only probably so.
GUESSED = {"cp1251": "Windows-1251", "koi8_r": "KOI8-R"}
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *GUESSED]
# The library's measure of garbled text, above which a guessed encoding is not believed.
_MOST_CHAOS = 0.25


def decode(content: bytes) -> tuple[str, str] | None:
    """The text and its encoding, or None if no listed one gives text.

    Valid UTF-8 is never weighed against the others: the library would take a short «title: №1» for Windows-1251.
    """
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    believed = [each for each in readings if each.encoding == "utf_8" or each.bom or each.chaos <= _MOST_CHAOS]
    texts = ((str(each), each.encoding) for each in sorted(believed, key=lambda each: each.encoding != "utf_8"))
    return next(((text.removeprefix("\ufeff"), encoding) for text, encoding in texts if "\0" not in text), None)
