"""The desk's buttons. Each is one action, and a refusal comes back as a message."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.actions import turns
from campaign.actions.orders.common import answer_request
from campaign.actions.session import Session
from campaign.actions.undo import undo
from campaign.actions.undo_conflicts import search_ahead
from campaign.admin.access import act_at_desk, explain_for_web
from campaign.language import web
from campaign.models import Campaign
from campaign.rules.common import rest
from campaign.rules.refusal import Refusal
from campaign.storage.writer import write
from campaign.views.numbers import read_number

DeskAction = Callable[[Session, int], None]


def _end_turn(session: Session, number: int) -> None:
    turns.require_open(session, number)
    turns.end(session, "gm")


ACTIONS: dict[str, DeskAction] = {
    "endturn": _end_turn,
    "rest": lambda session, _: rest.call_rest(session.state, None),
    "rest_now": lambda session, _: rest.rest_now(session.state, None),
    "no_rest": lambda session, _: rest.call_off_rest(session.state),
    "pause": lambda session, _: turns.set_paused(session, paused=True),
    "resume": lambda session, _: turns.set_paused(session, paused=False),
    "undo": undo,
    "approve": lambda session, request_id: answer_request(session.state, request_id, approved=True),
    "deny": lambda session, request_id: answer_request(session.state, request_id, approved=False),
}


def attempt(
    request: HttpRequest, campaign: Campaign, job: Callable[[Session], object], *, quiet: bool = False
) -> Refusal | None:
    def run() -> None:
        with act_at_desk(request, campaign) as session:
            job(session)

    try:
        write(run)
    except Refusal as refusal:
        messages.error(request, explain_for_web(refusal))
        return refusal
    if not quiet:
        messages.success(request, web("Готово.", "Done."))
    return None


def press(request: HttpRequest, campaign: Campaign, actions: dict[str, DeskAction] = ACTIONS) -> HttpResponse:
    """A button's value is its deed and, after a colon, the turn, entry or row that it was shown for."""
    name, _, number = request.POST.get("do", "").partition(":")
    shown = read_number(number) or 0
    if actions.get(name) is undo:
        attempt(request, campaign, partial(undo, number=shown, search=search_ahead(campaign.id, shown)))
    elif name in actions:
        attempt(request, campaign, lambda session: actions[name](session, shown))
    return redirect(request.get_full_path())
