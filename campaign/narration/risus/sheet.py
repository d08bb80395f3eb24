"""A Risus sheet: each pool at a glance, with its gear and losses."""

from collections.abc import Iterable

from markupsafe import Markup

from campaign.language import Phrase, Voice
from campaign.narration.sheets import STYLES, Lines, SheetStyle
from campaign.narration.terms import DIALS, show_gauge
from campaign.rules.common.state import Holding, same_name
from campaign.rules.risus.growth import is_new
from campaign.rules.risus.pools import find_best_gear, list_missing_tools, measure
from campaign.rules.risus.state import Cliche, Lair, RisusTable, Servant
from campaign.rules.risus.teams import find_leader, list_members

TITLES = {
    1: Phrase("Начальный", "Novice"),
    2: Phrase("Продвинутый", "Advanced"),
    3: Phrase("Профессионал", "Professional"),
    4: Phrase("Талант", "Talent"),
    5: Phrase("Мастерство", "Mastery"),
    6: Phrase("Абсолютное мастерство", "Absolute mastery"),
}
DIALS.update(pool=Phrase("запас", "pool"), essence=Phrase("эссенция", "essence"))


def show_tally(tally: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{name} {count}" for name, count in tally]


def _show_skill(table: RisusTable, character: Servant, skill: Cliche, voice: Voice) -> Markup:
    gear, tools = find_best_gear(table, character, skill), list_missing_tools(table, character, skill)
    notes = [
        voice.fill("{level}, {title}", level=skill.level, title=TITLES[skill.level]),
        voice.fill("{item} {n:+}", item=gear.name, n=gear.dice) if gear else None,
        voice("потеряно {n}", "{n} lost", n=skill.lost) if skill.lost else None,
        voice("нужен предмет: {tools}", "needs: {tools}", tools=tools) if tools else None,
        voice("расовый", "racial") if same_name(skill.name, character.racial) else None,
        voice("новый", "new") if is_new(table, skill) else None,
        voice("мастер предлагает тренировку", "training on offer") if skill.offers else None,
        Markup("<i>{}</i>").format(skill.covers) if skill.covers else None,
    ]
    return Markup("<b>{}</b> — {}").format(
        show_gauge(measure(table, character, skill)), Markup(" · ").join(filter(None, notes))
    )


def _show_character(table: RisusTable, character: Servant, voice: Voice) -> Lines:
    lines = [voice("Форма: {form}", "Form: {form}", form=character.form)] if character.form else []
    lines += [_show_skill(table, character, skill, voice) for skill in character.skills]
    if character.essence:
        lines.append(voice("🔮 Эссенция: {kinds}", "🔮 Essence: {kinds}", kinds=show_tally(character.essence.items())))
    if character.team:
        values = {
            "names": [each.name for each in list_members(table, character)],
            "leader": find_leader(table, character).name,
        }
        lines.append(voice("🤝 Команда: {names}; ведёт {leader}", "🤝 Team: {names}; led by {leader}", **values))
    if foes := [each.name for each in table.characters(id=tuple(character.opponents)) if table.knows(each)]:
        lines.append(voice("⚔️ В бою. Противники: {names}", "⚔️ In a fight with {names}", names=foes))
    if character.vengeance or character.avengers:
        lines.append(
            voice("🔥 Месть: лидер бросит вдвое больше кубов", "🔥 Vengeance: the leader rolls twice the dice")
        )
    return lines


def _show_holding(table: RisusTable, character: Servant, holding: Holding, voice: Voice) -> Lines:
    item = table.item(holding.item_id)
    notes = (
        [voice("{skill} +{n:куб|куба|кубов}", "{skill} +{n:die|dice}", skill=item.skill, n=item.dice)]
        if item.dice
        else []
    )
    return (
        [*notes, voice("нужен для навыка {skill}", "needed for {skill}", skill=item.skill)] if item.required else notes
    )


def _show_location(table: RisusTable, location: Lair, voice: Voice) -> Lines:
    if location.essence and voice.secrets:
        return [voice("🔮 Эссенция: {kinds}", "🔮 Essence: {kinds}", kinds=show_tally(location.essence.items()))]
    return [voice("🔮 Здесь есть эссенция: /absorb", "🔮 There is essence here: /absorb")] if location.essence else []


STYLES["risus"] = SheetStyle(_show_character, _show_holding, _show_location)
