"""Messages that are no command: posts, with the rolls and orders in them, and their edits."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from campaign.actions.posts import add_post, follow_edit, publish
from campaign.language import Phrase, join_lines
from campaign.models import Post
from campaign.narration.messages import Message
from campaign.narration.refusals import explain
from campaign.rules.common.drafts import can_draft
from campaign.rules.common.rolls_and_whispers import Rolled, RollsMisread
from campaign.rules.common.rows import Character
from campaign.rules.common.visibility import Scene
from campaign.rules.dice import RollOrder, looks_like_dice, parse_roll, roll_orders
from campaign.rules.refusal import Refusal
from campaign.storage.named_queries import read_gm_ids
from telegram_bot.routing.chat_games import get_chat_game
from telegram_bot.routing.choices import make_stat_finder
from telegram_bot.routing.context import CommandContext, UpdateContext
from telegram_bot.routing.formatting import to_html
from telegram_bot.routing.marked_lines import MOST_MARKS, drop_quotations, find_marks
from telegram_bot.routing.running import list_own, load_campaign, open_context
from telegram_bot.routing.updates import ChatMessage

_POST_COMMAND = re.compile(r"\s*/(?:(?:as|за)\b[^:\n]*:\s*(?:/(?:post|пост)\s+)?|\S+\s+)", re.IGNORECASE)
_MOST_NOTES = 3
_IN_PRIVATE = Phrase(
    "Здесь я понимаю команды: /post отправит пост в игру, /whisper — шепнёт мастеру, /help расскажет об остальном.",
    "Here I take commands: /post sends a post to the game, /whisper talks to the GM, and /help tells the rest.",
)


def hear(update: UpdateContext, said: ChatMessage) -> Message | None:
    """Posts count from players and GMs, in the campaign's own topic."""
    campaign, person = update.campaign, update.person
    if update.private:
        return Message(update.reader.say(_IN_PRIVATE))
    if campaign is None or person is None or campaign.thread_id != said.place.thread_id:
        return None
    if not list_own(person, campaign) and person.id not in read_gm_ids(campaign.id):
        return None
    with open_context(update, campaign) as ctx:
        post(ctx, said.text, to_html(said.text, said.entities))
    return None


def post(ctx: CommandContext, text: str, html: str, *, relay: bool = False) -> Post:
    """With `relay` the bot shows the post to the group, which has not seen it."""
    usual = ctx.list_usual()
    character = ctx.actor or (None if ctx.is_gm else ctx.state.character(usual[0].id))
    first = character is not None and character.pc and character.posted_turn < ctx.session.campaign.turn
    said = ctx.update.said
    place = {"chat_id": said.place.chat_id, "message_id": said.message_id} if said else {}
    made = add_post(
        ctx.session,
        character,
        text,
        html,
        chat_id=place.get("chat_id"),
        message_id=place.get("message_id"),
        named=ctx.actor is not None and not relay and ctx.is_gm,
    )
    if relay:
        publish(ctx.session, made)
    ctx.session.note = ""
    whole = said and said.text.endswith(text)
    own = (
        drop_quotations(said.text, said.entities, len(said.text) - len(text))
        if said and whole
        else drop_quotations(text)
    )
    marks = find_marks(own, ctx.session.campaign.system)
    words = _roll_inline(ctx, character, made.author or ctx.update.sender.name, marks.bracketed)
    commands = _list_commands(ctx, character, marks.lines, words)
    ctx.update.follow_ups += [
        (f"/play : {line}", (character.name,)) if character else (line, ()) for line in commands[:MOST_MARKS]
    ]
    if character and not any(each.startswith(("/do", "/fight", "/team")) for each in commands):
        read = _draft(ctx, character, marks.prose, made.id, in_prose=True)
        if first and not read:
            ctx.state.system.note_post(ctx.state, character)
    return made


def _list_commands(
    ctx: CommandContext, character: Character | None, lines: Sequence[str], words: Sequence[str]
) -> list[str]:
    """The narrator may roll, and nothing more."""
    if character is None:
        return [line for line in lines if line.startswith("/r ")]
    read = get_chat_game(ctx.session.campaign.system).read_marked
    commands = [read(ctx, character, each, True) for each in words[:MOST_MARKS]]
    commands += [each if each.startswith("/") else read(ctx, character, each, False) for each in lines[:MOST_MARKS]]
    return [*filter(None, commands)]


def _draft(ctx: CommandContext, character: Character, text: str, post_id: int, *, in_prose: bool) -> bool:
    if ctx.state.turn_state.held or not can_draft(ctx.state, character):
        return False
    return get_chat_game(ctx.session.campaign.system).draft(ctx, character, text, post_id, in_prose)


def find_start(text: str) -> int:
    """Where a post begins, in a message that may start with `/post` or `/as NAME:`."""
    command = _POST_COMMAND.match(text)
    return command.end() if command else 0


def revise(update: UpdateContext, said: ChatMessage) -> bool:
    """Follow an edit if the message is a post. Nothing in it is rolled or ordered."""
    edited = Post.objects.filter(chat_id=said.place.chat_id, message_id=said.message_id).first()
    if edited:
        start, before = find_start(said.text), edited.text
        follow_edit(edited, said.text[start:], to_html(said.text, said.entities, start), update.moment.now)
        if edited.text != before:
            _renew_draft(update, edited, drop_quotations(said.text, said.entities, start))
    return edited is not None


def _renew_draft(update: UpdateContext, edited: Post, text: str) -> None:
    """Only for the character's latest post of the open turn. Even its marked lines give no more than a draft."""
    campaign = load_campaign(edited.campaign_id)
    if campaign is None or campaign.turn != edited.turn or edited.character_id is None:
        return
    with open_context(update, campaign) as ctx:
        character = ctx.state.find(Character, edited.character_id)
        if character is None or not (ctx.is_gm or any(each.id == character.id for each in ctx.mine)):
            return
        if ctx.state.turn_state.held or (character.draft and character.draft.post_id > edited.id):
            return
        marks = find_marks(text, campaign.system)
        marked = " ; ".join(
            each.removeprefix("/do ") for each in marks.lines if each.startswith("/do ") or each[0] != "/"
        )
        read = _draft(ctx, character, marked or marks.prose, edited.id, in_prose=not marked)
        if not read and character.draft and character.draft.post_id == edited.id:
            character.draft = None


def _roll_inline(ctx: CommandContext, character: Character | None, name: str, bracketed: Sequence[str]) -> list[str]:
    """The rolls are as public as the post that they stand in, and are signed as it is. Returns what is no roll."""
    words: list[str] = []
    orders: list[RollOrder] = []
    notes: list[Markup] = []
    for written in bracketed:
        try:
            order = parse_roll(written, make_stat_finder(ctx, character))
        except Refusal as refusal:
            if looks_like_dice(written):
                notes.append(Markup("[[{}]]: {}").format(written[:40], ctx.reader.say(explain(refusal))))
            else:
                words.append(written.strip())
        else:
            if order.terms or (written.strip()[0].isdigit() and not order.label):
                orders.append(order)
            else:
                words.append(written.strip())
    try:
        if orders:
            scene = Scene(character.location_id if character else None)
            ctx.state.emit(Rolled(name, roll_orders(orders, ctx.state.dice)), scene=scene)
    except Refusal as refusal:
        notes.append(ctx.reader.say(explain(refusal)))
    if notes:
        ctx.state.emit(RollsMisread(join_lines(notes[:_MOST_NOTES]).striptags()), quiet=True)
    return [*filter(None, words)]
