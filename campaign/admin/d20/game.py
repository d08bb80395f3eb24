"""The d20 crawl at the desk: its form sections and standing orders."""

from campaign.actions.edits import Editor
from campaign.actions.session import Session
from campaign.admin.d20_orders import show_orders, write_orders
from campaign.admin.game_desk import GameDesk, MenuItem, WordsField
from campaign.language import web
from campaign.parsing.d20 import read_written_orders
from campaign.rules.common.game_state import AnyState
from campaign.rules.d20 import ordering
from campaign.rules.d20.rows import STATS, TRAITS
from campaign.rules.refusal import Refusal


def _save_standing_orders(session: Session, editor: Editor, table: str, row_id: int, text: str) -> None:
    editor.finish()
    game: AnyState = session.state
    character = game.character(row_id)
    if character.pc and text:
        raise Refusal("npcs_only")
    ordering.set_standing_orders(game, character, read_written_orders(text, game, character))


DESK = GameDesk(
    words_fields={
        ("character", "standing_orders"): WordsField(
            web("Каждый ход", "Standing orders"),
            web(
                "Что существо делает без заявки, словами /do: «атака любой; уклонение».",
                "What an NPC does unordered, in /do words: “attack any; dodge”.",
            ),
            lambda state, character: write_orders(state, character.standing_orders),
            _save_standing_orders,
        )
    },
    menu=[MenuItem(web("Заявки", "Orders"), "swords", "admin:orders", of_campaign=True)],
    sections={
        "character": {
            web("Характеристики и оружие", "Stats and arms"): (*STATS, "wields", "empty_handed", "stoppage_checked"),
            web("Природа существа", "An NPC's nature"): ("standing_orders", *TRAITS, "silver_hits"),
        },
        "item": {
            web("Оружие", "Weapon"): (
                "damage",
                "accuracy",
                "initiative",
                "vital",
                "heavy",
                "windup",
                "natural",
                "nonlethal",
                "fire",
                "silver",
                "fragments",
            ),
            web("Стрельба", "Shooting"): ("size", "mechanism", "shots", "burst", "magazine", "ammo", "sights"),
            web("Лекарство", "Aid"): ("heal", "calm", "treats_burns"),
        },
        "campaign": {
            web("Бой", "Combat"): (
                "dodge_skill",
                "unarmed_skill",
                "limb_difficulty",
                "cover_difficulty",
                "thrown_strength",
                "escape",
                "throw_back",
                "dud_up_to",
            )
        },
    },
    unused=frozenset({("skill", "covers")}),
    columns={"item": ("kind", "damage")},
    pages={"orders": show_orders},
)
