"""Looking at sheets, the party and the location."""

from markupsafe import Markup

from campaign.language import Phrase, join_lines
from campaign.narration.messages import Message
from campaign.narration.refusals import Refused
from campaign.narration.sheets import (
    show_appearance,
    show_inventory,
    show_sheet,
    show_surroundings,
)
from campaign.narration.vocabulary import show_party
from campaign.queries.sheets import read_appearance, read_sheet, read_surroundings
from campaign.queries.view import View
from campaign.rules.common.movement import list_party_places
from campaign.rules.common.overview import take_party
from campaign.rules.common.rows import Character
from campaign.rules.refusal import Refusal
from telegram_bot.routing.choices import choose_character, list_locations
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import command

_WHOSE = Phrase("Чей лист?", "Whose sheet?")
_NOT_SHOWN = Phrase("Что несёт {who}, знает только мастер.", "Only the GM knows what {who} carries.")


def _find_subject(call: Call) -> Character:
    own = call.args.empty and (call.mine or (call.actor and not call.args.answers.peek()))
    character: Character = call.me() if own else choose_character(call, _WHOSE, bestiary=True)
    call.args.done()
    return character


def _choose_view(call: Call, *, public: bool) -> View:
    """What the group may not see is answered in the sender's private chat."""
    return call.chat_view if public else call.sender_view


@command(
    "sheet",
    "лист",
    summary=Phrase("Лист персонажа", "A character's sheet"),
    topic="play",
    examples=[Phrase("/sheet Борис", "/sheet Bob")],
)
def sheet(call: Call) -> Message:
    character = _find_subject(call)
    view = _choose_view(call, public=call.group_view.sees_sheet(character))
    if found := read_sheet(view, character):
        text = show_sheet(call.table.system.name, found, call.address(view))
        return Message(text, private=view is call.sender_view)
    return Message(show_appearance(read_appearance(call.chat_view, character), call.voice))


@command("inv", "inventory", "вещи", "инвентарь", "инв", summary=Phrase("Вещи", "Inventory"), topic="play")
def inventory(call: Call) -> Message:
    character = _find_subject(call)
    view = _choose_view(call, public=call.group_view.sees_sheet(character))
    if found := read_sheet(view, character):
        text = show_inventory(call.table.system.name, found, call.address(view))
        return Message(text, private=view is call.sender_view)
    raise Refused(_NOT_SHOWN(who=character.name))


@command("party", "отряд", "партия", summary=Phrase("Как дела у отряда", "How the party stands"), topic="play")
def party(call: Call) -> Message:
    call.args.done()
    table, voice = call.table, call.voice
    lines = show_party(take_party(table), voice)
    if benched := [pc.name for pc in call.group_view.list_pcs() if pc.benched]:
        lines.append(voice("🪑 В запасе: {names}", "🪑 Benched: {names}", names=benched))
    return Message(join_lines(lines) or voice("Героев пока нет: /join", "No characters yet: /join"))


@command("look", "осмотреться", "осмотр", summary=Phrase("Осмотреться", "Look around"), topic="play")
def look(call: Call) -> Message:
    table = call.table
    watched = list_party_places(table)
    if call.rules and not call.args.empty:
        places = [call.args.choose(Phrase("Где?", "Where?"), list_locations(call))]
    else:
        places = (watched or table.locations()[:1]) if call.rules else [table.location(call.me().location_id)]
    call.args.done()
    if not places:
        raise Refusal("no_locations")
    group = call.group_view
    view = _choose_view(call, public=all(group.watches(place) and group.knows_location(place) for place in places))
    shown = [
        show_surroundings(table.system.name, read_surroundings(view, place), call.address(view)) for place in places
    ]
    return Message(Markup("\n\n").join(shown), private=view is call.sender_view)
