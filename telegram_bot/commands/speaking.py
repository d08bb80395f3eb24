"""Speaking and acting as a character: posts, whispers, `/as`, `/play` and `/act`."""

import re

from campaign.actions.posts import NAME_WITHHELD
from campaign.language import Phrase
from campaign.messaging.keyboards import stop_awaiting
from campaign.narration.messages import Message
from campaign.narration.refusals import Refused
from campaign.parsing.args import Args, Option
from campaign.queries.game_queries import list_moves
from campaign.rules.common.rolls_and_whispers import Whispered
from campaign.rules.common.rows import Character
from campaign.rules.common.visibility import privately
from telegram_bot.routing import posting
from telegram_bot.routing.choices import choose_character, list_characters
from telegram_bot.routing.context import AS_WHOM, Call, Visit
from telegram_bot.routing.formatting import to_html
from telegram_bot.routing.registry import GM, Command, command, find_command, find_shorthand, open_command
from telegram_bot.routing.running import run_inside

_AS = re.compile(r"((?:(?!:\s).)*?)\s*(?::\s*|,?\s+)(/.*)|(.*?):\s+(.*)|(.*?):?", re.DOTALL)
_NOT_A_MOVE = Phrase(
    "После имени нужна команда игрока или текст поста: <code>/as Гуль: /r d20</code>",
    "A player's command or a post must follow the name: <code>/as Ghoul: /r d20</code>",
)
_NOT_YOURS = Phrase("{who} — не ваш герой.", "{who} is not your character.")


def _read_text(call: Call, prompt: Phrase) -> str:
    text = "\n".join(part for part in (call.args.rest(), call.visit.note) if part) or call.args.type_in(prompt)
    call.session.note = ""
    return text


@command(
    "post",
    "пост",
    summary=Phrase("Пост от лица героя", "An in-character post"),
    topic="play",
    examples=[Phrase("/post Крадусь к двери [[d20+2]]", "/post I creep to the door [[d20+2]]")],
)
def post(call: Call) -> Message | None:
    if not call.is_gm:
        call.me()
    text, html, said = _read_text(call, Phrase("Что пишем?", "What is the post?")), "", call.visit.said
    if said and (whole := said.text[(start := posting.find_start(said.text)) :]).strip().startswith(text[:1]):
        text, html = whole, to_html(said.text, said.entities, start)
    relay = call.session.home != call.visit.origin.address or call.visit.origin.edits != ""
    made = posting.post(call, text, html, relay=relay)
    if call.is_gm and call.actor and made.author != call.actor.name:
        return Message(call.voice.say(NAME_WITHHELD(who=call.actor.name, name=made.author)), private=True)
    if call.table.events or not (relay or (call.actor and call.is_gm)):
        return None
    return Message(call.voice("✍️ Пост записан.", "✍️ The post is in."))


@command(
    "whisper",
    "шепнуть",
    "шёпот",
    summary=Phrase("Тайное слово между игроком и мастером", "A private word between a player and the GM"),
    topic="habits",
    examples=[Phrase("/whisper Я прячу ключ в сапог", "/whisper I hide the key in my boot")],
    gm_examples=[Phrase("/whisper Анна, Ты слышишь шаги", "/whisper Ann, You hear footsteps")],
)
def whisper(call: Call) -> None:
    call.visit.answers_privately |= call.args.bare
    prompt = Phrase("Что передать?", "What is the word?")
    if call.rules:
        to = choose_character(call, Phrase("Кому?", "To whom?"), lambda each: each.player_id is not None)
        if to.player_id is None:
            raise Refused(Phrase("У персонажа {who} нет игрока.", "{who} has no player.")(who=to.name))
        event = Whispered(call.voice.label("Мастер", "The GM"), _read_text(call, prompt), to.name)
        call.table.emit(event, privately(to.player_id), call.table.sight.find_scene_around(to))
    else:
        me = call.me()
        call.table.emit(
            Whispered(me.name, _read_text(call, prompt)),
            privately(me.player_id),
            call.table.sight.find_scene_around(me),
        )


def _find_move(call: Call, line: str) -> tuple[Command, str]:
    word, _, text = line.removeprefix("/").partition(" ")
    word = word.partition("@")[0]
    found = find_command(word, call.session.campaign.system)
    if found is None and (found := find_shorthand(word)):
        text = f"{word} {text}"
    if found is None or found.role == GM or found.handler is None or found.name in ("play", "join"):
        raise Refused(_NOT_A_MOVE)
    return found, text


def _split(call: Call, options: list[Option[int]]) -> tuple[Character, str]:
    """Read `NAME: /COMMAND`, `NAME: a post` or `NAME`."""
    parts = _AS.fullmatch(call.args.rest())
    assert parts is not None
    name = Args(parts[1] or parts[3] or parts[5] or "", call.args.answers)
    character = call.table.character(name.choose(AS_WHOM, options))
    name.done()
    return character, parts[2] or (f"/post {parts[4]}" if parts[4] else "")


def _run_as(call: Call, character: Character, line: str) -> Message | None:
    move, text = _find_move(call, line)
    return run_inside(call.with_actor(character, text), move)


@command(
    "as",
    "за",
    summary=Phrase("Действовать или говорить за персонажа", "Act or speak as any character"),
    topic="world",
    examples=[Phrase("/as Гуль: /r d20", "/as Ghoul: /r d20"), Phrase("/as Гуль: Мясо…", "/as Ghoul: Meat…")],
    role=GM,
)
def act_as(call: Call) -> Message | None:
    character, line = _split(call, list_characters(call, lambda each: each.active))
    return _run_as(call, character, line or ("/post" if call.visit.note else "/act"))


@command(
    "play",
    "играть",
    summary=Phrase("Выбрать, за кого из своих героев играть", "Choose which of your characters acts"),
    topic="habits",
    examples=[Phrase("/play Анна", "/play Ann"), Phrase("/play Анна: /sheet", "/play Ann: /sheet")],
)
def play(call: Call) -> Message | None:
    own = {own.id for own in call.mine}
    character, line = _split(call, list_characters(call, lambda each: each.id in own))
    if character.id not in own and not (line and call.is_gm):
        raise Refused(_NOT_YOURS(who=character.name))
    if line:
        return _run_as(call, character, line)
    for each in call.table.characters(id=tuple(own)):
        each.picked = each is character
    return Message(
        call.voice("🎭 Теперь вы — {who}.", "🎭 You are {who} now.", who=character.name),
        private=not call.group_view.knows(character),
    )


@command("act", "действие", "действовать", summary=Phrase("Что я могу сделать", "What I can do"), topic="play")
def act(call: Call) -> Message | None:
    call.args.done()
    me, system = call.me(), call.session.campaign.system
    moves = [find_command(name, system) for name in list_moves(call.chat_view, me)]
    options = [Option(each, each.name, label=each.summary) for each in moves if each]
    chosen = call.args.ask(Phrase("Что делает {who}?", "What does {who} do?")(who=me.name), options)
    return run_inside(call.with_actor(me, ""), chosen)


@open_command("cancel", "отмена", summary=Phrase("Закрыть меню", "Close a menu"), topic="play", listed=False)
def cancel(visit: Visit) -> Message:
    if visit.person:
        stop_awaiting(visit.origin.address, visit.person.id)
    return Message(visit.voice("✖ Отменено.", "✖ Cancelled."))
