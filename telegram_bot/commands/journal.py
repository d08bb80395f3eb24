"""Reading back: `/log` and `/catchup`."""

from markupsafe import Markup

from campaign.language import Phrase, Reader, clip, join_lines, to_line
from campaign.models import Entry, Post
from campaign.narration.card import show_card
from campaign.narration.journal import tell_entry
from campaign.narration.messages import Message, fold
from campaign.narration.vocabulary import show_party
from campaign.parsing.numbers import NUMBER
from campaign.rules.common.overview import list_party_overviews
from campaign.rules.refusal import Refusal
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import command

_LOGGED, _MOST_LOGGED, _MOST_CAUGHT_UP = 10, 50, 80
_BRIEF, _LONGEST_POST = 240, 700


@command(
    "log",
    "журнал",
    "лог",
    summary=Phrase("Последние записи журнала", "The journal's latest entries"),
    topic="play",
    examples=[Phrase.alike("/log 20"), Phrase.alike("/log #1")],
)
def log(ctx: CommandContext) -> Message:
    wanted = ctx.args.take(rf"([#№]?)({NUMBER})")
    ctx.args.done()
    reader = ctx.make_reader(ctx.chat_view)
    entries = Entry.objects.filter(campaign=ctx.session.campaign).defer("changes", "dice").order_by("-number")
    if wanted and wanted[1]:
        entry = entries.filter(number=int(wanted[2])).first()
        if entry is None:
            raise Refusal("no_such_entry", number=int(wanted[2]), last=ctx.session.campaign.last_entry)
        return Message(tell_entry(entry, reader) or reader("Это тайная запись.", "That entry is secret."))
    count = max(1, min(_MOST_LOGGED, int(wanted[2]) if wanted else _LOGGED))
    lines = [
        _abridge(entry, reader) for entry in (entries if ctx.update.private else entries.filter(public=True))[:count]
    ]
    return Message(join_lines(reversed(lines)) or reader("Журнал пока пуст.", "The journal is empty so far."))


def _abridge(entry: Entry, reader: Reader, longest: int = _BRIEF) -> Markup | None:
    told = tell_entry(entry, reader, numbered=False, folded=False)
    if told is None:
        return None
    text = to_line(told, longest)
    template = "<code>#{}</code> <s>{}</s>" if entry.undone_by else "<code>#{}</code> {}"
    return Markup(template).format(entry.number, text)


@command(
    "catchup",
    "пропущенное",
    "наверстать",
    summary=Phrase("Что было с вашего последнего поста", "What has happened since your last post"),
    topic="habits",
)
def catchup(ctx: CommandContext) -> Message:
    ctx.args.done()
    campaign, person, state = ctx.session.campaign, ctx.update.require_person(), ctx.state
    reader = ctx.make_reader(ctx.sender_view)
    posts = Post.objects.filter(campaign=campaign, waiting=False, hidden=False).order_by("-turn", "-id")
    last = posts.filter(person=person).first()
    entries = Entry.objects.filter(campaign=campaign, number__gt=last.after_entry if last else 0, undone_by=None)
    newer = posts.filter(turn__gte=last.turn, at__gte=last.at).exclude(id__lte=last.id, at=last.at) if last else posts
    story = [((post.after_entry, post.id), _quote(post, reader)) for post in newer[: _MOST_CAUGHT_UP + 1]]
    for entry in entries.filter(undoes=None).defer("changes", "dice").order_by("-number")[: _MOST_CAUGHT_UP + 1]:
        if line := _abridge(entry, reader, _LONGEST_POST):
            story.append(((entry.number, 0), line))
    told = [line for _, line in sorted(story)]
    lines = [
        reader("📖 <b>{title}</b>: пока вас не было", "📖 <b>{title}</b>: while you were away", title=campaign.title),
        reader(
            "Здесь только последнее; всё целиком — у мастера в хронике.",
            "Only the latest is here; the GM's chronicle has it all.",
        )
        if len(told) > _MOST_CAUGHT_UP
        else None,
        fold(told[-_MOST_CAUGHT_UP:]) if told else reader("Ничего не произошло.", "Nothing has happened."),
        *show_party(list_party_overviews(state), ctx.reader),
    ]
    card = show_card(state, campaign.title, campaign.deadline, ctx.session.now, ctx.reader)
    return Message(join_lines([*lines, "", card.text]), card.buttons, private=True)


def _quote(post: Post, reader: Reader) -> Markup:
    return Markup("<b>{}:</b> {}").format(post.author or reader("Мастер", "GM"), clip(post.text, _LONGEST_POST))
