"""`python -m tests.write_reference` writes the pages of chat commands from the bot's own registry."""

import os
from pathlib import Path

import django

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {"en": DOCS / "chat-commands.md", "ru": DOCS / "chat-commands.ru.md"}
HEADS = {
    "en": """# Chat commands

[Русский](chat-commands.ru.md)

Arguments are separated by commas, which may be left out between known names. A command sent bare asks with buttons.
Both spellings work in a campaign of either language, but Telegram delivers the Russian ones only to a bot that sees all
messages. In the private chat, commands go to your campaign; a roll there is outside it.
""",
    "ru": """# Команды чата

[English](chat-commands.md)

Аргументы разделяются запятыми; между знакомыми именами их можно опускать. Команда без слов спрашивает кнопками.
Оба написания работают в кампании на любом языке, но русские Telegram доставляет только боту, который видит все
сообщения. В личном чате команды идут в вашу кампанию; бросок там в неё не попадает.
""",
}
COLUMNS = {"en": "| Command | Does | For | Examples |", "ru": "| Команда | Что делает | Кому | Примеры |"}
ROLES = {"en": ("anyone", "players", "GM"), "ru": ("всем", "игрокам", "мастеру")}
ORDERS = {
    "en": """
## Orders in d20

| Action | Options |
|---|---|
| attack TARGET[, NATURAL OR MENTAL WEAPON, OR BAYONET] | head, arm, leg, chaotic, walking, running, sprinting, \
toward, away, pointblank, inline, shots N, vs N, +N, -N |
| throw ITEM, TARGET[, TARGET…] | head, arm, leg, far, vs N, +N, -N |
| dodge | throwback |
| block | disarm, knockdown, stun, counter |
| reload; unjam; switch WEAPON | walking, running, toward WHO, away WHO |
| move; sprint | toward WHO, away WHO, N m |
| aim TARGET; windup; use ITEM[, WHO] | |
| move LOCATION; stand; prone; cover; wait; other TEXT | |

Directions and metres count where the GM has given [distances](rules/d20.md#distance).
`/do cancel` clears your orders, `/do again` repeats the last ones, and `/do replace dodge` clears them first.
""",
    "ru": """
## Заявки в d20

| Действие | Уточнения |
|---|---|
| атака ЦЕЛЬ[, ПРИРОДНОЕ, МЕНТАЛЬНОЕ ОРУЖИЕ ИЛИ ШТЫК] | в голову, в руку, в ногу, беспорядочно, на ходу, на бегу, \
в рывке, навстречу, прочь, в упор, по линии огня, выстрелов N, против N, +N, -N |
| метнуть ПРЕДМЕТ, ЦЕЛЬ[, ЦЕЛЬ…] | в голову, в руку, в ногу, издалека, против N, +N, -N |
| уклонение | отбросить |
| блок | обезоружить, сбить с ног, оглушить, контратака |
| перезарядка; починить; достать ОРУЖИЕ | на ходу, на бегу, к КОМУ, от КОГО |
| идти; рывок | к КОМУ, от КОГО, N м |
| прицел ЦЕЛЬ; замах; применить ПРЕДМЕТ[, НА КОГО] | |
| идти ЛОКАЦИЯ; встать; лечь; укрытие; ждать; другое ТЕКСТ | |

Направления и метры действуют там, где мастер задал [расстояния](rules/d20.ru.md).
`/do отмена` стирает заявку, `/do снова` повторяет прошлую, а `/do заменить уклонение` сначала стирает прежнюю.
""",
}


def write_page(language):
    from campaign.games import GAMES
    from telegram_bot.routing.registry import TOPICS, list_commands

    commands = {id(each): each for system in GAMES for each in list_commands(system) if each.listed}.values()
    lines = [HEADS[language]]
    for topic, title in TOPICS.items():
        lines += [f"## {title.text(language)}", "", COLUMNS[language], "|---|---|---|---|"]
        for each in sorted((each for each in commands if each.topic == topic), key=lambda each: each.name):
            names = ", ".join(f"`/{name}`" for name in (each.name, *each.aliases))
            audience = ", ".join(filter(None, (ROLES[language][each.role], each.system)))
            examples = "<br>".join(f"`{example.text(language)}`" for example in (*each.examples, *each.gm_examples))
            lines.append(f"| {names} | {each.summary.text(language)} | {audience} | {examples} |")
        lines.append("")
    return "\n".join(lines) + ORDERS[language]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for language, path in PAGES.items():
        path.write_text(write_page(language))
