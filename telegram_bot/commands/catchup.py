"""`/catchup`: the posts that were missed, what befell the reader's characters in sum, and where things stand."""

from collections.abc import Mapping, Sequence
from itertools import islice

from markupsafe import Markup

from campaign.language import Phrase, Reader, join_lines
from campaign.models import Entry, Post
from campaign.narration.card import show_card
from campaign.narration.common.harm import make_rejoin_button
from campaign.narration.corrections import follow_corrections
from campaign.narration.journal import read_entry
from campaign.narration.messages import Message, fold
from campaign.narration.posts import mark_scene, sees_post, show_author, show_post
from campaign.narration.summaries import sum_up
from campaign.narration.vocabulary import show_party
from campaign.rules.common.overview import list_party_overviews
from campaign.rules.common.rows import Status
from telegram_bot.commands.journal import abridge
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import command

_MOST_POSTS, _MOST_LETTERS = 80, 40_000
_MOST_SUMMED, _MOST_LISTED, _LONGEST_ENTRY = 300, 30, 700
_ONLY_LATEST = Phrase(
    "<i>Здесь только последнее; всё целиком — у мастера в хронике.</i>",
    "<i>Only the latest is here; the GM's chronicle has it all.</i>",
)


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
    posts = Post.objects.filter(campaign=campaign, waiting=False, hidden=False).order_by("-turn", "-after_entry", "-id")
    last = posts.filter(person=person).first()
    newer = posts.filter(turn__gte=last.turn, at__gte=last.at).exclude(id__lte=last.id, at=last.at) if last else posts
    seen = (each for each in newer.select_related("quoted").iterator(_MOST_POSTS + 1) if sees_post(reader, each))
    missed = list(islice(seen, _MOST_POSTS + 1))
    done = Entry.objects.filter(
        campaign=campaign, number__gt=last.after_entry if last else 0, undone_by=None, undoes=None
    )
    entries = list(done.defer("changes", "dice", "resolution").order_by("-number")[: _MOST_SUMMED + 1])[::-1]
    story = _tell_posts(missed, reader, {each.id: each.name for each in state.locations()})
    told = filter(None, (abridge(entry, reader, _LONGEST_ENTRY) for entry in reversed(entries)))
    listed = list(islice(told, _MOST_LISTED))[::-1]
    corrected = follow_corrections(campaign, entries, range(entries[0].turn, campaign.turn + 1)) if entries else ()
    events = [event for entry in corrected for event in read_entry(entry, reader)[0]]
    fates = [line for each in ctx.mine if (line := sum_up(each, events, reader))]
    card = show_card(state, campaign.title, campaign.deadline, ctx.session.now, reader)
    parts = [
        reader("📖 <b>{title}</b>: пока вас не было", "📖 <b>{title}</b>: while you were away", title=campaign.title),
        reader.say(_ONLY_LATEST) if len(story) < len(missed) or len(entries) > _MOST_SUMMED else None,
        *story,
        join_lines([reader("<b>Что стало с вами</b>", "<b>What befell you</b>"), *fates]) if fates else None,
        fold(listed) if listed else None,
        None if story or listed else reader("Ничего не произошло.", "Nothing has happened."),
        join_lines([*show_party(list_party_overviews(state, reader), ctx.reader), card.text]),
    ]
    has_died = ctx.mine and all(each.status == Status.DEAD for each in ctx.mine)
    buttons = [[make_rejoin_button(reader)]] if has_died else card.buttons
    return Message(Markup("\n\n").join(filter(None, parts)), buttons, private=True)


def _tell_posts(newest_first: Sequence[Post], reader: Reader, places: Mapping[int, str]) -> list[Markup]:
    """Each is whole. If they are too much, the earliest are left out."""
    told, letters = list[Markup](), 0
    split = len({(each.location_id, each.scene.private) for each in newest_first if each.location_id}) > 1
    for post in newest_first[:_MOST_POSTS]:
        if told and (letters := letters + len(post.text)) > _MOST_LETTERS:
            break
        author = None if post.continues else show_author(post, reader)
        if author and (split or post.scene.private) and (place := places.get(post.location_id or 0)):
            author += Markup(" · {}").format(mark_scene(place, private=post.scene.private))
        told.append(join_lines([author, show_post(post, reader, with_picture=False)]))
    return told[::-1]
