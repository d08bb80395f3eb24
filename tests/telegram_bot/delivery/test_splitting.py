from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from telegram_bot.delivery.splitting import split, strip_markup
from tests.services.telegram_rules import read_text

words = st.sampled_from(["слово", " ", "\n", "🎲", "<b>", "&amp;", "&", '"', "x" * 700, "я" * 5000, "ход 1\n" * 300])
plain = st.lists(words, max_size=5).map(lambda pieces: str(escape("".join(pieces))))
tags = st.sampled_from(["b", "blockquote expandable", 'a href="https://example.org/?a=1&amp;b=2"', 'tg-time unix="5"'])
markup = st.recursive(
    plain,
    lambda inner: (
        st.tuples(tags, inner).map(lambda pair: f"<{pair[0]}>{pair[1]}</{pair[0].split()[0]}>")
        | st.lists(inner, max_size=3).map("".join)
    ),
    max_leaves=6,
)


def read(parts):
    return [read_text(part, "HTML")[0] for part in parts]


@settings(max_examples=60)
@given(markup)
def test_every_part_is_acceptable_and_no_text_is_lost(source):
    assert "".join("".join(read(split(source))).split()) == "".join(strip_markup(source).split())


def test_text_that_just_fits_stays_whole():
    assert split(f"<b>{'&lt;' * 4096}</b>") == [f"<b>{'&lt;' * 4096}</b>"]
    assert read(split("я" * 4097)) == ["я" * 4096, "я"]


def test_cuts_fall_on_line_ends_and_an_open_quote_carries_on():
    lines = [f"строка номер {number}" for number in range(500)]
    parts = split("Итог\n<blockquote expandable>" + "\n".join(lines) + "</blockquote>")
    assert len(parts) == 3
    assert all(part.startswith("<blockquote expandable>") for part in parts[1:])
    assert "\n".join(read(parts)).splitlines() == ["Итог", *lines]


def test_emoji_count_as_two():
    assert [len(text) for text in read(split("🎲" * 2049))] == [2048, 1]


def test_a_short_text_with_too_many_entities_is_split():
    parts = split("<b>6</b> " * 150)
    assert [len(read_text(part, "HTML")[1]) for part in parts] == [90, 60]


def test_long_links_count_against_the_size_of_the_source():
    parts = split(f'<a href="https://example.org/{"x" * 1500}">link</a>\n' * 40)
    assert sum(text.count("link") for text in read(parts)) == 40
