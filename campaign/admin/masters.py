"""Adding a co-GM, and handing a game over."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.actions import campaigns
from campaign.actions.people import find_for_campaign
from campaign.actions.session import Session
from campaign.admin.access import open_campaign
from campaign.admin.buttons import DeskAction, attempt, press
from campaign.admin.site import show_page
from campaign.language import web
from campaign.models import Person
from campaign.rules.refusal import Refusal
from campaign.views.own_campaigns import list_visible


def _on_gm(change: Callable[[Session, Person], None]) -> DeskAction:
    def action(session: Session, person_id: int) -> None:
        person = session.campaign.gms.filter(id=person_id).first()
        if person is None:
            raise Refusal("row_is_gone")
        change(session, person)

    return action


def show_masters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = open_campaign(request, campaign_id)
    if "invited" in request.POST:
        attempt(
            request,
            campaign,
            lambda session: campaigns.add_gm(
                session, find_for_campaign(session.campaign, request.POST["invited"].strip())
            ),
        )
        return redirect(request.path)
    if request.method == "POST":
        response = press(
            request, campaign, {"remove": _on_gm(campaigns.remove_gm), "hand": _on_gm(campaigns.hand_over)}
        )
        return response if list_visible(request).filter(id=campaign.id).exists() else redirect("admin:index")
    return show_page(request, "masters", web("Мастера", "GMs"), campaign=campaign, gms=campaign.gms.order_by("id"))
