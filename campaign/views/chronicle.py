"""The chronicle as pages of ten turns, for its GM or for whoever has its secret link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaign.files.chronicle import write_chronicle
from campaign.files.story import list_turns
from campaign.language import Reader
from campaign.models import Campaign
from campaign.views.numbers import read_number

TURNS_ON_A_PAGE = 10


def show_chronicle(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    pages = [
        range(first, min(first + TURNS_ON_A_PAGE, campaign.turn + 1))
        for first in range(1, campaign.turn + 1, TURNS_ON_A_PAGE)
    ]
    current = min(len(pages), read_number(request.GET.get("page", "")) or 1)
    near = sorted({1, current - 1, current, current + 1, len(pages)}.intersection(range(1, len(pages) + 1)))
    reader, story_only = Reader(campaign.language), "story" in request.GET

    def link(label: Markup, page: int, anchor: str = "", *, story: bool = story_only) -> Markup:
        return Markup('<a href="?page={}{}{}">{}</a>').format(page, "&story" if story else "", anchor, label)

    links = []
    for number in near if len(pages) > 1 else ():
        label = reader("Ходы {a}–{b}", "Turns {a}–{b}", a=pages[number - 1][0], b=pages[number - 1][-1])
        links.append(Markup("<b>{}</b>").format(label) if number == current else link(label, number))
    switch = reader("С бросками", "With the rolls") if story_only else reader("Только история", "The story only")
    contents = [
        link(reader("Ход {n}", "Turn {n}", n=turn), (turn - 1) // TURNS_ON_A_PAGE + 1, f"#turn-{turn}")
        for turn in list_turns(campaign)
    ]
    navigation = Markup('<nav>{}</nav><details class="contents"><summary>{}</summary><nav>{}</nav></details>').format(
        Markup().join([*links, link(switch, current, story=not story_only)]),
        reader("Содержание", "Contents"),
        Markup().join(contents),
    )
    return HttpResponse(
        "".join(write_chronicle(campaign, "html", pages[current - 1], navigation, story_only=story_only))
    )


@never_cache
@require_safe
def show_shared(request: HttpRequest, token: str) -> HttpResponse:
    return show_chronicle(request, get_object_or_404(Campaign, share_token=token))
