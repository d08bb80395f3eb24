"""Talk out of character, which is no post."""

import re

_OUT_OF_CHARACTER = re.compile(r"\s*(?://|\(\(|[(\[]?(?:[oо]{2}[cс]|[oо]ff(?:top)?|офф?(?:топ)?)\s?:)", re.IGNORECASE)


def is_out_of_character(text: str) -> bool:
    return _OUT_OF_CHARACTER.match(text) is not None
