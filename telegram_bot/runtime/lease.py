"""One bot process at a time polls and delivers. Any others stand by."""

import os
import secrets
import socket
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.models.mail import Lease

NAME = "bot"


def name_holder() -> str:
    return f"{socket.gethostname()} {os.getpid()} {secrets.token_hex(4)}"


@transaction.atomic
def take_lease(holder: str, seconds: float) -> bool:
    """Take the lease or renew it, unless somebody else has it."""
    now = timezone.now()
    expires = now + timedelta(seconds=seconds)
    lease, _ = Lease.objects.select_for_update().get_or_create(
        name=NAME, defaults={"holder": holder, "expires": expires}
    )
    if lease.holder != holder and lease.expires > now and not _has_died(lease.holder):
        return False
    Lease.objects.filter(name=NAME).update(holder=holder, expires=expires)
    return True


def give_up_lease(holder: str) -> None:
    Lease.objects.filter(name=NAME, holder=holder).delete()


def _has_died(holder: str) -> bool:
    """A restarted bot need not wait for its own lease. In a container it comes back with the same process id."""
    host, _, rest = holder.partition(" ")
    if host != socket.gethostname() or os.name != "posix":
        return False
    pid = int(rest.split()[0])
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    except PermissionError:
        return False
    return pid == os.getpid()
