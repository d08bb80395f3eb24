"""A d20 sheet. A PC's secret orders are not on it, since anyone may look."""

from markupsafe import Markup

from campaign.language import Voice
from campaign.narration.d20.orders import show_order
from campaign.narration.d20.words import STATS, TRAITS
from campaign.narration.sheets import STYLES, Lines, SheetStyle
from campaign.rules.d20.arms import count_rounds, find_wielded
from campaign.rules.d20.ordering import word
from campaign.rules.d20.state import Carried, D20Table, Fighter, Place


def _show_character(table: D20Table, character: Fighter, voice: Voice) -> Lines:
    lines = [
        Markup(" · ").join(
            voice.fill("{name} {n}", name=name, n=getattr(character, stat)) for stat, name in STATS.items()
        )
    ]
    if character.skills:
        lines.append(Markup(" · ").join(voice.fill("{name} {n:+}", name=s.name, n=s.level) for s in character.skills))
    if traits := [name for trait, name in TRAITS.items() if getattr(character, trait)]:
        lines.append(voice.fill("{traits}", traits=traits))
    weapon = find_wielded(table, character)
    holding = character.find_holding(weapon.id) if weapon else None
    notes = _show_state(table, character, holding, voice) if holding else []
    lines.append(
        Markup(" · ").join(
            [voice("✋ В руках: {item}", "✋ In hand: {item}", item=weapon.name if weapon else "—"), *notes]
        )
    )
    if character.orders:
        orders = [
            show_order(None if each.secret and not voice.secrets else word(table, each), voice)
            for each in character.orders
        ]
        lines.append(Markup("📝 ") + Markup("; ").join(orders))
    if character.standing_orders and voice.secrets:
        orders = [show_order(word(table, each), voice) for each in character.standing_orders]
        lines.append(voice("📝 Каждый ход: {orders}", "📝 Every turn: {orders}", orders=Markup("; ").join(orders)))
    return lines


def _show_state(table: D20Table, character: Fighter, holding: Carried, voice: Voice) -> Lines:
    item = table.item(holding.item_id)
    aim = character.aim if character.wields_id == item.id else None
    notes = [
        Markup("{}/{}").format(count_rounds(character, item), item.magazine) if item.magazine else None,
        voice("заклинило: {n:действие|действия|действий}", "jammed: {n:action|actions}", n=holding.jammed)
        if holding.jammed
        else None,
        voice("замах сделан", "wound up") if character.wound_up_id == item.id else None,
        voice("прицеливание ×{n}", "aimed ×{n}", n=aim.times) if aim else None,
    ]
    return [note for note in notes if note]


def _show_holding(table: D20Table, character: Fighter, holding: Carried, voice: Voice) -> Lines:
    item = table.item(holding.item_id)
    notes = [
        voice("в руках", "in hand") if character.wields_id == item.id else None,
        voice("урон {n}", "damage {n}", n=item.damage) if item.damage else None,
        voice("лечит {n}", "heals {n}", n=item.heal) if item.heal else None,
        voice("успокаивает на {n}", "calms {n}", n=item.calm) if item.calm else None,
        voice("лечит ожоги", "treats burns") if item.treats_burns else None,
    ]
    return [*(note for note in notes if note), *_show_state(table, character, holding, voice)]


def _show_location(table: D20Table, location: Place, voice: Voice) -> Lines:
    return [voice("🎯 К атакам: {n:+}", "🎯 To attacks: {n:+}", n=location.modifier)] if location.modifier else []


STYLES["d20"] = SheetStyle(_show_character, _show_holding, _show_location)
