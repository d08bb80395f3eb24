"""Russian case endings, for invented names that no dictionary lists.

Forms are derived from the known name and not from what was typed, so the typed word never has to be parsed.
Words arrive folded: in lower case, with е for ё.
"""

from functools import lru_cache

_VOWELS = "аеиоуыэюя"
_NOUN_ENDINGS = "а|я|у|ю|е|и|ы|ом|ем|ой|ей|ою|ею|ью|ов|ев|ам|ям|ах|ях|ами|ями"
_ADJECTIVE_ENDINGS = "ого|его|ому|ему|ым|им|ом|ем|ой|ей|ую|юю|ые|ие|ых|их|ыми|ими"
_ADJECTIVE_HEADS = ("ый", "ий", "ой", "ая", "яя", "ое", "ее", "ые", "ие")


def is_form_of(said: str, word: str) -> bool:
    return said == word or said in _list_forms(word)


@lru_cache(maxsize=4096)
def _list_forms(word: str) -> frozenset[str]:
    if word.isascii():
        return frozenset((f"{word}s", f"{word}es", word.removesuffix("s")) if word.isalpha() and word[2:] else ())
    forms = {stem + ending for stem in _list_stems(word) if len(stem) > 1 for ending in _NOUN_ENDINGS.split("|")}
    if word.endswith(_ADJECTIVE_HEADS) and len(word) > 3:
        forms |= {word[:-2] + ending for ending in _ADJECTIVE_ENDINGS.split("|")}
    if word.endswith("ка") and len(word) > 3:  # аптечка: аптечек; винтовка: винтовок
        forms |= {f"{word[:-2]}ек", f"{word[:-2]}ок"}
    if word.endswith(("ов", "ев", "ин")):  # Петров: Петровым
        forms.add(f"{word}ым")
    return frozenset(forms)


def _list_stems(word: str) -> set[str]:
    stem = word[:-1] if word[-1] in f"{_VOWELS}ьй" else word
    stems = {stem}
    if word.endswith("ей"):  # воробей: воробья
        stems.add(f"{word[:-2]}ь")
    if word[-1] not in _VOWELS and len(stem) > 2 and stem[-2] in "оея" and stem[-1] not in _VOWELS:
        head, last = stem[:-2], stem[-1]
        if head[-1] in _VOWELS:  # боец: бойца
            stems.add(f"{head}й{last}")
        elif stem[-2] != "я":  # стрелок: стрелка; уголёк: уголька
            stems |= {head + last, f"{head}ь{last}"}
    return stems
