"""`/spawn` and `/reveal`: the GM brings creatures in."""

import re
from typing import Any

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.limits import NAME_LENGTH, SPAWN_COUNT
from campaign.parsing.args import Option
from campaign.parsing.numbers import MINUS, NUMBER, read_signed
from campaign.rules.common import creatures, rulings
from campaign.rules.common.inventory import add_items
from campaign.rules.common.movement import list_party_places
from campaign.rules.common.rows import Character, Item, Location, same_name
from campaign.rules.dice import check_amount
from campaign.rules.refusal import Refusal
from telegram_bot.commands.set_stat import list_stat_options, make_stat_opener
from telegram_bot.routing.choices import HP, PSYCHE, WHO, list_catalogue, list_groups, list_locations, make_creator
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import GM, command

_HIDDEN = r"hidden|скрыт(?:о|ый|ая|ые)?|в\s+засаде"
_VALUE = rf"(?:^|[\s,])[^\W\d][^,]{{0,{NAME_LENGTH}}}?\s[{MINUS}+]?{NUMBER}(?![^\s,])"
_LEVEL = rf"[{MINUS}+]?{NUMBER}"
_NOBODY_HIDDEN = Phrase("Никто не спрятан.", "Nobody is hidden.")


@command(
    "spawn",
    "призвать",
    "вызвать",
    summary=Phrase("Вывести существ: копии или новых", "Bring in creatures: copies, or new ones"),
    topic="world",
    examples=[
        Phrase("/spawn Гуль, 3", "/spawn Ghoul, 3"),
        Phrase("/spawn Крыса, скрыто, hp 5, Укус 2", "/spawn Rat, hidden, hp 5, Bite 2"),
    ],
    role=GM,
)
def spawn(ctx: CommandContext) -> None:
    state, args = ctx.state, ctx.args
    npcs = [each for each in ctx.sender_view.roster.values() if not each.pc]
    # «Гуль» stands for any of «Гуль 1», «Гуль 2» when there is no plain one.
    stems = {creatures.find_stem(each.name): each for each in reversed(npcs)} | {each.name: each for each in npcs}
    # The number in «Крыса 2» is how many, unless that is given after a comma.
    counted = re.search(rf",\s*+[x×х]?{NUMBER}\s*+(?:,|$)", args.unread, re.IGNORECASE)
    options: list[Option[int | str]] = [
        Option(each.id, name, offered=name == creatures.find_stem(name), private=each.id not in ctx.group_view.roster)
        for name, each in stems.items()
        if counted or name == creatures.find_stem(name)
    ]
    described = re.search(_VALUE, args.unread.partition(",")[2]) or re.search(
        rf"\s(?:{HP})\s?\d", args.unread, re.IGNORECASE
    )
    until = rf"{_HIDDEN}|(?:{HP}|{PSYCHE})\s?{NUMBER}" + (
        "" if counted else rf"|[x×х]?{NUMBER}" + ("$" if "," in args.unread else "")
    )
    chosen = args.choose(
        Phrase("Кого вывести?", "Whom to bring in?"), options, str, until=until, freely=bool(described)
    )
    if isinstance(chosen, str):
        check_new_name(ctx.session, "character", chosen)
        model = state.make(Character, name=chosen, **state.system.npc_defaults)
    else:
        model = creatures.make_fresh_copy(state, state.character(chosen), state.character(chosen).name)
    count, hidden, place = _read_values(ctx, model)
    if not 1 <= count <= SPAWN_COUNT:
        raise Refusal("out_of_range", value=count, low=1, high=SPAWN_COUNT)
    creatures.check_room(len(state.roster()), count)
    if place is None:
        near = list_party_places(state) or state.locations()
        place = (
            near[0]
            if len(near) == 1
            else args.ask(Phrase("Где?", "Where?"), list_locations(ctx, lambda each: each in near))
        )
    state.system.complete_npc(state, model)
    if isinstance(chosen, str) and count == 1:
        creatures.bring_in(state, [creatures.make_fresh_copy(state, model, model.name)], place, hidden=hidden)
    else:
        creatures.spawn_copies(state, model, count, place, hidden=hidden)


def _read_values(ctx: CommandContext, model: Character) -> tuple[int, bool, Location | None]:
    """Read the count, the place and whether it hides, and put any other values on the model's sheet."""
    args, state = ctx.args, ctx.state
    count, hidden, place = 1, False, None
    if args.bare:
        count = int(args.value(Phrase("Сколько?", "How many?"), NUMBER, ("1", "2", "3", "5"))[0])
    while not args.empty:
        if found := args.take(rf"[x×х]?({NUMBER})"):
            count = int(found[1])
        elif args.take(_HIDDEN):
            hidden = True
        elif found := args.take(rf"(?:({HP})|{PSYCHE})\s?({NUMBER})"):
            editable = next(
                each
                for each in rulings.list_editable_stats(state, model)
                if each.kind == ("max_hp" if found[1] else "max_psyche")
            )
            rulings.check_stat(editable, int(found[2]))
            editable.set(int(found[2]))
        elif found := args.take(r"(?:horror|ужас)\s+([^,\s]{1,100})"):
            check_amount(found[1])
            model.horror = found[1]
        else:
            place = _read_named(ctx, model) or place
    return count, hidden, place


def _read_named(ctx: CommandContext, model: Character) -> Location | None:
    """A location, an item to carry, a trait, or a stat or skill with its level."""
    args = ctx.args
    editables = list_stat_options(ctx, model)
    exact = [each for each in list_locations(ctx) if same_name(each.name, args.peek())]
    if not exact and re.search(rf"\s{_LEVEL}$", args.peek()) and not _names_item(ctx, args.peek().rpartition(" ")[0]):
        editable = args.choose(WHO, editables, make_stat_opener(ctx, model), until=f"{_LEVEL}$", freely=True)
        value = read_signed(args.value(Phrase("Сколько?", "How much?"), _LEVEL)[0])
        rulings.check_stat(editable, value)
        editable.set(value)
        return None
    traits = [each for each in editables if each.value.allowed == range(2)]
    options: list[Option[Any]] = exact or [*list_locations(ctx), *list_catalogue(ctx), *traits]
    named = args.choose(WHO, options, make_creator(ctx, Location))
    if isinstance(named, Item):
        found = args.take(NUMBER)
        add_items(ctx.state, model, named.id, max(1, int(found[0])) if found else 1)
    elif not isinstance(named, Location):
        named.set(1)
    return named if isinstance(named, Location) else None


def _names_item(ctx: CommandContext, name: str) -> bool:
    """«Патроны 12» is ammunition, but «Укус 2» is a skill if any item is used with a skill of that name."""
    catalogue = ctx.state.catalogue()
    return any(same_name(i.name, name) for i in catalogue) and not any(same_name(i.skill, name) for i in catalogue)


@command(
    "reveal",
    "показать",
    "раскрыть",
    summary=Phrase("Показать спрятанных существ", "Reveal hidden creatures"),
    topic="world",
    examples=[Phrase("/reveal Призрак", "/reveal Ghost")],
    role=GM,
)
def reveal(ctx: CommandContext) -> None:
    hidden = ctx.sender_view.list_hiding()
    options = list_groups(hidden)
    if len(hidden) > 1:
        options.append(
            Option(
                tuple(each.id for each in hidden), "all", ("все", "всех"), Phrase("Всех", "All of them"), private=True
            )
        )
    ids = set(ctx.args.choose(WHO, options, nothing=_NOBODY_HIDDEN))
    while not ctx.args.empty:
        ids.update(ctx.args.choose(WHO, options))
    creatures.reveal(ctx.state, ctx.state.characters(id=tuple(sorted(ids))))
