"""Which campaigns a request may see, which one is on the desk, and the only way to change one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.http import Http404, HttpRequest

from campaign.actions.posts import note_presence
from campaign.actions.session import Moment, Session
from campaign.actions.sign_in import find_person
from campaign.actions.transaction import act
from campaign.language import Reader, get_web_language
from campaign.models import Campaign
from campaign.narration.refusals import explain
from campaign.rules.refusal import Refusal
from campaign.views.numbers import read_number
from campaign.views.own_campaigns import get_user, list_visible

_CHOSEN = "campaign"


def open_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    """Put a campaign on the desk, so that the lists and the menu are its own."""
    campaign = list_visible(request).filter(id=campaign_id).first() if campaign_id < 2**63 else None
    if campaign is None:
        raise Http404
    if request.session.get(_CHOSEN) != campaign.id:
        request.session[_CHOSEN] = campaign.id
    vars(request)["desk"] = campaign
    return campaign


def find_current(request: HttpRequest) -> Campaign | None:
    """A form names its own campaign, since another may have been opened in another tab."""
    if "desk" not in vars(request):
        if named := request.POST.get("desk"):
            return open_campaign(request, read_number(named) or 0)
        visible = list_visible(request)
        vars(request)["desk"] = visible.filter(id=request.session.get(_CHOSEN, 0)).first() or visible.first()
    return cast(Campaign | None, vars(request)["desk"])


def require_current(request: HttpRequest) -> Campaign:
    if (campaign := find_current(request)) is None:
        raise Http404
    return campaign


@contextmanager
def act_at_desk(request: HttpRequest, campaign: Campaign) -> Iterator[Session]:
    with act(campaign.id, find_person(get_user(request)), Moment.present(), as_gm=True) as session:
        session.silent = "silent" in request.POST
        note_presence(session, ())
        yield session


def get_reader() -> Reader:
    return Reader(get_web_language(), is_gm=True)


def explain_for_web(refusal: Refusal) -> str:
    return explain(refusal).text(get_web_language())
