"""Looking at sheets, the party and the location."""

from markupsafe import Markup

from campaign.language import Phrase, join_lines
from campaign.narration.messages import Message
from campaign.narration.refusals import WordedRefusal
from campaign.narration.sheets import (
    show_appearance,
    show_inventory,
    show_sheet,
    show_surroundings,
)
from campaign.narration.vocabulary import show_elsewhere, show_party
from campaign.queries.sheets import read_appearance, read_sheet, read_surroundings
from campaign.queries.view import View
from campaign.rules.common.movement import list_party_places
from campaign.rules.common.overview import list_party_overviews
from campaign.rules.common.rows import Character
from campaign.rules.refusal import Refusal
from telegram_bot.routing.choices import choose_character, list_locations
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import command

_WHOSE = Phrase("Чей лист?", "Whose sheet?")
_NOT_SHOWN = Phrase("Что {who} носит с собой, знает только мастер.", "Only the GM knows what {who} carries.")


def _find_subject(ctx: CommandContext) -> Character:
    own = ctx.args.empty and (ctx.mine or (ctx.actor and not ctx.args.answers.peek()))
    character: Character = ctx.me() if own else choose_character(ctx, _WHOSE, bestiary=True)
    ctx.args.done()
    return character


def _choose_view(ctx: CommandContext, *, public: bool) -> View:
    """What the group may not see is answered in the sender's private chat."""
    return ctx.chat_view if public else ctx.sender_view


@command(
    "sheet",
    "лист",
    summary=Phrase("Лист персонажа", "A character's sheet"),
    topic="play",
    examples=[Phrase("/sheet Борис", "/sheet Bob")],
)
def sheet(ctx: CommandContext) -> Message:
    character = _find_subject(ctx)
    view = _choose_view(ctx, public=ctx.group_view.sees_sheet(character))
    if found := read_sheet(view, character):
        text = show_sheet(ctx.state.system.name, found, ctx.make_reader(view))
        return Message(text, private=view is ctx.sender_view)
    return Message(show_appearance(read_appearance(ctx.chat_view, character), ctx.reader))


@command("inv", "inventory", "вещи", "инвентарь", "инв", summary=Phrase("Вещи", "Inventory"), topic="play")
def inventory(ctx: CommandContext) -> Message:
    character = _find_subject(ctx)
    view = _choose_view(ctx, public=ctx.group_view.sees_sheet(character))
    if found := read_sheet(view, character):
        text = show_inventory(ctx.state.system.name, found, ctx.make_reader(view))
        return Message(text, private=view is ctx.sender_view)
    raise WordedRefusal(_NOT_SHOWN(who=character.name))


@command("party", "отряд", "партия", summary=Phrase("Как дела у отряда", "How the party stands"), topic="play")
def party(ctx: CommandContext) -> Message:
    ctx.args.done()
    state, reader = ctx.state, ctx.reader
    view = ctx.chat_view
    lines: list[Markup | None] = [*show_party(list_party_overviews(state, view.viewer), reader)]
    lines.append(show_elsewhere([pc.name for pc in view.list_elsewhere()], reader))
    if benched := [pc.name for pc in view.list_pcs() if pc.benched and view.has_in_sight(pc)]:
        lines.append(reader("🪑 В запасе: {names}", "🪑 Benched: {names}", names=benched))
    return Message(join_lines(lines) or reader("Героев пока нет: /join", "No characters yet: /join"))


@command("look", "осмотреться", "осмотр", summary=Phrase("Осмотреться", "Look around"), topic="play")
def look(ctx: CommandContext) -> Message:
    state = ctx.state
    watched = [state.location(ctx.here)] if ctx.here else list_party_places(state)
    if ctx.acts_as_gm and not ctx.args.empty:
        places = [ctx.args.choose(Phrase("Где?", "Where?"), list_locations(ctx))]
    else:
        places = (watched or state.locations()[:1]) if ctx.acts_as_gm else [state.location(ctx.me().location_id)]
    ctx.args.done()
    if not places:
        raise Refusal("no_locations")
    group = ctx.group_view
    view = _choose_view(ctx, public=all(group.watches(place) and group.knows_location(place) for place in places))
    shown = [
        show_surroundings(state.system.name, read_surroundings(view, place), ctx.make_reader(view)) for place in places
    ]
    return Message(Markup("\n\n").join(shown), private=view is ctx.sender_view)
