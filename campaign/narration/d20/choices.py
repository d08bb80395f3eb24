"""The labels of the buttons that build an order."""

from campaign.language import Phrase
from campaign.narration.d20.words import OPTIONS
from campaign.queries.d20.legal_orders import Refinement
from campaign.rules.d20.rows import D20State

_SHOTS = Phrase("{n:выстрел|выстрела|выстрелов}", "{n:shot|shots}")


def name_refinement(state: D20State, refinement: Refinement, language: str) -> str:
    value = refinement.value
    if isinstance(value, str):
        return OPTIONS[value].text(language)
    if refinement.kind == "shots":
        return _SHOTS(n=value).text(language)
    return state.item(value).name if refinement.kind == "weapon" else f"+ {state.character(value).name}"
