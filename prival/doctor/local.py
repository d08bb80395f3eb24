"""Checks of the installation's own parts."""

from datetime import timedelta
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from campaign.actions.heartbeat import clock_is_running
from campaign.models import TELEGRAM, Campaign, Lease, Outgoing
from prival.broker import describe_broker, require_broker
from prival.doctor.finding import Finding
from prival.environment import read_environment
from prival.failure import Failure
from prival.outage import describe_database, explain
from prival.schema import list_applied, list_known, require_known
from telegram_bot.runtime.lease import NAME as BOT_LEASE

LATE = timedelta(minutes=5)


def check_database(thorough: bool) -> Finding:
    """Only an "ok" lets other checks read the tables. A thorough check reads every page of an SQLite file."""
    try:
        applied = list_applied()
        require_known(applied, "This database")
        if thorough and connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    advice = "Bring back a backup with `prival restore FILE`."
                    return Finding("database", "FAIL", f"{describe_database()} is damaged. {advice}")
    except Error as error:
        return Finding("database", "FAIL", explain(error))
    except Failure as failure:
        return Finding("database", "FAIL", str(failure))
    if applied != list_known():
        advice = "`prival up` or `prival migrate` will prepare it for this version."
        return Finding("database", "skip", f"{describe_database()} answers. {advice}")
    return Finding("database", "ok", f"{describe_database()} answers, and is up to date.")


def check_broker() -> Finding:
    if not settings.REDIS_URL:
        return Finding("broker", "skip", "REDIS_URL is not set; `prival up` needs no broker.")
    try:
        require_broker()
    except Failure as failure:
        return Finding("broker", "FAIL", str(failure))
    return Finding("broker", "ok", f"{describe_broker()} answers.")


def check_clock(required: bool) -> Finding:
    now = timezone.now()
    timed = Campaign.objects.filter(transport=TELEGRAM, paused=False, wake_at__isnull=False)
    if not clock_is_running(now):
        start = "both `prival beat` and `prival worker`" if settings.REDIS_URL else "`prival up`"
        if required or timed.exists():
            return Finding("clock", "FAIL", f"The turn clock is not running, so no turn ends by itself. Start {start}.")
        return Finding("clock", "skip", f"The turn clock is not running, and no game waits for it. Start {start}.")
    if late := list(timed.filter(wake_at__lt=now - LATE).values_list("id", flat=True)[:5]):
        ids = ", ".join(map(str, late))
        return Finding("clock", "FAIL", f"The clock runs, but these campaigns are overdue: {ids}. The log says why.")
    return Finding("clock", "ok", "The turn clock is running.")


def check_bot(required: bool) -> Finding:
    now = timezone.now()
    waiting = Outgoing.objects.filter(transport=TELEGRAM, state=Outgoing.State.WAITING, created__lt=now - LATE).count()
    backlog = f" Messages waiting for over five minutes: {waiting}." if waiting else ""
    if Lease.objects.filter(name=BOT_LEASE, expires__gt=now).exists():
        return Finding("bot", "ok", f"The bot is running.{backlog}")
    text = f"The bot is not running.{backlog} Start `prival up` or `prival bot`, with a token."
    return Finding("bot", "FAIL" if required or (waiting and settings.TELEGRAM_BOT_TOKEN) else "skip", text)


def check_web() -> Finding:
    address = f"{read_environment().listening_url}/healthz"
    try:
        build_opener(ProxyHandler({})).open(address, timeout=10).close()
    except OSError as error:
        advice = "Start `prival up` or `prival web`, or name its port in PRIVAL_PORT."
        return Finding("web", "FAIL", f"{address} fails: {getattr(error, 'reason', error)}. {advice}")
    return Finding("web", "ok", f"{address} answers.")
