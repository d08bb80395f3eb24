"""Cutting text into tokens, and finding where an expression ends and its label begins.

Spaces decide that (`d20 к двери` has a label, `d20к` is a mistake), and so do the names that the roller has,
which is why the grammar does not use a generated lexer.
"""

import re
from dataclasses import dataclass

from campaign.rules.dice.notation import MAX_DEPTH, MAX_LENGTH, FindStat, Operand
from campaign.rules.dice.terms import read_term
from campaign.rules.refusal import Refusal

_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-", "—": "-", "*": "*", "×": "*", "/": "/", "÷": "/"}
_COMPARISONS = {"vs": ">=", "против": ">=", "≥": ">=", "≤": "<="}
_SPACE = re.compile(r"[\s\u200b\u2060\ufeff]*")
_NUMBER = re.compile(r"[0-9]+")
_NO_SIDES = re.compile(r"[0-9]*[dкд](?!\w)", re.IGNORECASE)
_JUDGE = re.compile(r">=|<=|[<>=≥≤]|(?:vs|против)(?![^\W\d])", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]\w*(?:['’]\w+)?")
_MORE_NAME = re.compile(r"(?:[^\S\n]+|-)\w+")
_CHUNK = re.compile(r"\S{1,20}")
_LONGEST_NAME = 5


@dataclass(frozen=True)
class Lexeme:
    kind: str
    value: Operand | str


class Scanner:
    def __init__(self, text: str, start: int, find_stat: FindStat | None) -> None:
        # What lies far beyond the limit can only be a label, and is never worth converting to a number.
        self.text = text[: MAX_LENGTH * 2]
        self.at = start
        self.find_stat = find_stat
        self.depth = 0
        self.judged = False
        self.lexemes: list[Lexeme] = []

    def scan(self) -> list[Lexeme]:
        """Read as far as the expression goes. `at` is left at its end."""
        self._read_operand()
        while self._read_operator():
            self._read_operand()
        if self.depth:
            raise Refusal("dice_unclosed_bracket")
        if self.at < len(self.text) and self._skip_space(self.at) == self.at:
            raise Refusal("dice_stuck_text", expression=self._read_so_far(), text=self._chunk(self.at))
        return self.lexemes

    def _read_operand(self) -> None:
        while True:
            start = self._skip_space(self.at)
            char = self.text[start : start + 1]
            if char == "(":
                self.depth += 1
                if self.depth > MAX_DEPTH:
                    raise Refusal("dice_too_deep", limit=MAX_DEPTH)
                self._add("(", "(", start + 1)
            elif _SIGNS.get(char) in ("+", "-"):
                self._add("SIGN", _SIGNS[char], start + 1)
            else:
                self._add("OPERAND", *self._read_value(start))
                return

    def _read_value(self, start: int) -> tuple[Operand, int]:
        if start == len(self.text):
            if not self.lexemes:
                raise Refusal("dice_empty")
            raise Refusal("dice_unfinished", expression=self._read_so_far())
        if term := read_term(self.text, start):
            return term
        if bare := _NO_SIDES.match(self.text, start):
            raise Refusal("dice_no_sides", term=bare[0][-20:])
        if number := _NUMBER.match(self.text, start):
            return int(number[0]), number.end()
        if stat := self._read_stat(start, exact=False):
            return stat
        name = _NAME.match(self.text, start)
        if not self.lexemes:
            raise Refusal("dice_not_dice", text=self._chunk(start))
        if name:
            raise Refusal("dice_unknown_name", name=name[0][:40])
        raise Refusal("dice_unexpected", expression=self._read_so_far(), text=self._chunk(start))

    def _read_stat(self, start: int, *, exact: bool) -> tuple[Operand, int] | None:
        """The longest run of words that names a stat or skill."""
        first = _NAME.match(self.text, start)
        if first is None or self.find_stat is None:
            return None
        ends = [first.end()]
        while len(ends) < _LONGEST_NAME and (more := _MORE_NAME.match(self.text, ends[-1])):
            ends.append(more.end())
        # A whole name wins, so that the first word of a label is not taken for the start of a longer name.
        for strict in (True,) if exact else (True, False):
            for end in reversed(ends):
                words = self.text[start:end]
                if (strict or not _NUMBER.search(words)) and (stat := self.find_stat(words, strict)):
                    return stat, end
        return None

    def _read_operator(self) -> bool:
        start = self._skip_space(self.at)
        while self.depth and self.text.startswith(")", start):
            self.depth -= 1
            self._add(")", ")", start + 1)
            start = self._skip_space(self.at)
        spaced = start > self.at and not self.depth
        if sign := _SIGNS.get(self.text[start : start + 1]):
            if sign == "-" and spaced and self._opens_label(start + 1):
                return False
            self._add("SIGN" if sign in "+-" else "TIMES", sign, start + 1)
            return True
        judge = _JUDGE.match(self.text, start)
        if judge is None or self.depth or (spaced and self._opens_label(judge.end())):
            return False
        if self.judged:
            raise Refusal("dice_judged_twice")
        self.judged = True
        self._add("JUDGE", _COMPARISONS.get(judge[0].lower(), judge[0]), judge.end())
        return True

    def _opens_label(self, after: int) -> bool:
        """Whether a dash or a `vs` is only prose, as in «d20 — атака» and «d20 против гуля»."""
        start = self._skip_space(after)
        char = self.text[start : start + 1]
        if start == after or not char or char in _SIGNS or char in "(0123456789" or read_term(self.text, start):
            return False
        stat = self._read_stat(start, exact=True)
        if stat and self.text[after - 1] == "—":
            raise Refusal("dice_dash_before_name", expression=self._read_so_far(), name=self.text[start : stat[1]])
        return stat is None

    def _add(self, kind: str, value: Operand | str, end: int) -> None:
        if end > MAX_LENGTH:
            raise Refusal("dice_too_long", limit=MAX_LENGTH)
        self.lexemes.append(Lexeme(kind, value))
        self.at = end

    def _skip_space(self, start: int) -> int:
        spaces = _SPACE.match(self.text, start)
        return spaces.end() if spaces else start

    def _chunk(self, start: int) -> str:
        chunk = _CHUNK.match(self.text, start)
        return chunk[0] if chunk else ""

    def _read_so_far(self) -> str:
        return self.text[: self.at] if self.at <= 60 else f"…{self.text[self.at - 60 : self.at]}"


def trim(text: str) -> str:
    """Strip every kind of space, the invisible ones too."""
    return text.strip().strip("\u200b\u2060\ufeff").strip()
