"""This game's part in the shared words."""

from campaign.narration.d20 import explosives, line, orders, refusals, report, sheet, words
from campaign.narration.game_words import GameWords
from campaign.rules.d20.orders import OrderOptions

WORDS = GameWords(
    narrators={**explosives.NARRATORS, **line.NARRATORS, **orders.NARRATORS, **report.NARRATORS},
    sheet=sheet.SHEET,
    refusals=refusals.REFUSALS,
    stats=words.EDITABLE_STATS,
    effects=words.EFFECTS,
    field_lines=line.show_lines,
    orders=orders.write_open_orders,
    refusal_details={OrderOptions: refusals.word_options},
)
