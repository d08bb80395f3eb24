"""The words for a refusal."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.language import Phrase, get_web_language
from campaign.models.fields import describe_refusal
from campaign.narration.messages import Rows
from campaign.rules.refusal import Refusal

WORDING: dict[str, Phrase] = {}
# How to word a detail that is neither text nor a number.
DETAILS: dict[type, Callable[[Any], Phrase]] = {}


class Refused(Refusal):
    """A refusal from a layer above the rules, which brings its own words and may offer a way out."""

    def __init__(self, phrase: Phrase, *, buttons: Rows = (), private: bool = False) -> None:
        super().__init__("refused", reason=phrase.text("en"))
        self.phrase = phrase
        self.buttons = buttons
        self.private = private


def word_refusals(phrases: Mapping[str, Phrase]) -> None:
    """Register the words for refusal codes. A refusal's details fill the phrase's fields."""
    if taken := WORDING.keys() & phrases.keys():
        raise ValueError(f"Refusal codes worded twice: {sorted(taken)}")
    WORDING.update(phrases)


def explain(refusal: Refusal) -> Phrase:
    if isinstance(refusal, Refused):
        return refusal.phrase
    return WORDING[refusal.code](**{name: _word_detail(value) for name, value in refusal.details.items()})


def _word_detail(value: object) -> object:
    if isinstance(value, list):
        return [_word_detail(each) for each in value]
    return DETAILS[type(value)](value) if type(value) in DETAILS else value


describe_refusal.append(lambda refusal: explain(refusal).text(get_web_language()))
