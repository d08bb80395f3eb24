"""What can be named in a command. Players are offered, and can match, only what they know."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.narration.refusals import Refused
from campaign.narration.vocabulary import list_stat_words
from campaign.parsing.args import Option
from campaign.parsing.names import match
from campaign.rules.common.campaign_events import Edited
from campaign.rules.common.creatures import find_stem
from campaign.rules.common.rows import Character, CharacterSummary, Holder, Item, Location, simplify_name
from campaign.rules.common.visibility import GM_ONLY
from campaign.rules.dice import FindStat, Stat
from telegram_bot.routing.context import Call

WHO = Phrase("Кто?", "Who?")
WHERE = Phrase("Куда?", "Where to?")
OFF = ("off", "выкл", "снять", "нет", "отмена", "cancel")
HP, PSYCHE = "hp|оз|хп", "psy|psyche|пс"

Test = Callable[[CharacterSummary], bool]
_EVERYONE = Phrase("Все герои", "All PCs")
_NOBODY = Phrase("Там нет героев.", "There are no PCs there.")


def list_groups(characters: Sequence[CharacterSummary]) -> list[Option[tuple[int, ...]]]:
    """Each by its name, and «Гуль» for all of «Гуль 1», «Гуль 2». For the GM's eyes only."""
    groups: dict[str, list[int]] = {}
    for each in characters:
        for name in dict.fromkeys((find_stem(each.name), each.name)):
            groups.setdefault(name, []).append(each.id)
    return [Option(tuple(ids), name, private=True) for name, ids in groups.items()]


def list_characters(call: Call, offer: Test = lambda each: True, *, bestiary: bool = False) -> list[Option[int]]:
    """Any that the sender may know of can be typed; those that pass `offer` get a button, unless that would tell."""
    here, public = call.chat_view.roster, call.group_view.roster
    return [
        Option(each.id, each.name, offered=offer(each) and each.id in here, private=each.id not in public)
        for each in call.sender_view.roster.values()
        if bestiary or each.location_id is not None
    ]


def choose_character(
    call: Call,
    prompt: Phrase = WHO,
    offer: Test = lambda each: True,
    *,
    bestiary: bool = False,
    auto: bool = False,
    nothing: Phrase | None = None,
) -> Any:
    options = list_characters(call, offer, bestiary=bestiary)
    return call.table.character(call.args.choose(prompt, options, auto=auto, nothing=nothing))


def choose_several(call: Call, prompt: Phrase = WHO, offer: Test = lambda each: each.in_play) -> list[Any]:
    """One character, `all`, or a location, which stands for the PCs in it."""
    pcs = [each for each in call.group_view.roster.values() if each.pc and each.in_play]
    options: list[Option[tuple[int, ...]]] = [
        Option((each.value,), each.name, offered=each.offered, private=each.private)
        for each in list_characters(call, offer)
    ]
    options.append(Option(tuple(pc.id for pc in pcs), "all", ("все", "всем", "всех"), _EVERYONE, offered=len(pcs) > 1))
    split = len({pc.location_id for pc in pcs}) > 1
    for place in list_locations(call):
        there = tuple(pc.id for pc in pcs if pc.location_id == place.value.id)
        options.append(
            Option(there, f"📍{place.name}", (place.name,), offered=split and bool(there), private=place.private)
        )
    if not (chosen := call.args.choose(prompt, options)):
        raise Refused(_NOBODY)
    return call.table.characters(id=chosen)


def list_locations(call: Call, offer: Callable[[Location], bool] = lambda each: True) -> list[Option[Location]]:
    return [
        Option(place, place.name, offered=offer(place), private=not call.group_view.knows_location(place))
        for place in call.table.locations()
        if call.sender_view.knows_location(place)
    ]


def list_holdings(call: Call, holder: Holder, offer: Callable[[Any], bool] = lambda item: True) -> list[Option[Any]]:
    items = [call.table.item(holding.item_id) for holding in holder.inventory]
    labels = [item.name if holder.count(item.id) == 1 else f"{item.name} ×{holder.count(item.id)}" for item in items]
    return [
        Option(item, item.name, label=label, offered=offer(item)) for item, label in zip(items, labels, strict=True)
    ]


def list_catalogue(call: Call) -> list[Option[Item]]:
    known = filter(call.sender_view.knows_item, call.table.catalogue())
    return [Option(item, item.name, private=not call.group_view.knows_item(item)) for item in known]


def make_creator(call: Call, kind: type[Location] | type[Item]) -> Callable[[str], Any]:
    def create(name: str) -> Location | Item:
        check_new_name(call.session, kind.TABLE, name)
        call.table.emit(Edited(kind.TABLE, name, "created"), GM_ONLY, quiet=True, aside=True)
        row: Location | Item = call.table.make(kind, name=name)
        return call.table.add(row)

    return create


def make_stat_finder(call: Call, character: Character | None = None) -> FindStat:
    """The sheet is loaded only if an expression names something."""

    def find(words: str, exact: bool) -> Stat | None:
        usual = call.list_usual()
        owner = character or call.actor or (call.table.character(usual[0].id) if len(usual) == 1 else None)
        if owner is None:
            return None
        stats = {skill.name: Stat(skill.name, skill.level) for skill in owner.skills}
        for dial in call.table.system.list_dials(call.table, owner):
            if dial.kind in call.table.system.stats:
                word = list_stat_words()[dial.kind]
                stats |= dict.fromkeys((word.ru, word.en), Stat(word.text(call.voice.language), dial.value))
        names: Iterable[str] = (
            [each for each in stats if simplify_name(each) == simplify_name(words)] if exact else match(words, stats)
        )
        found = {stats[name] for name in names}
        return found.pop() if len(found) == 1 else None

    return find
