"""Proof that the turn clock runs, for the GM's front page and for `prival doctor`."""

import os
import socket
from datetime import datetime, timedelta

from campaign.models import Lease

NAME = "clock"
# Each pulse is a write to disk, so one is recorded only this often, and not at every sweep.
PULSE = timedelta(seconds=15)
SILENCE = timedelta(seconds=60)


def note_sweep(now: datetime) -> None:
    expires = now + SILENCE
    if not Lease.objects.filter(name=NAME, expires__range=(expires - PULSE, expires + PULSE)).exists():
        pulse = Lease(name=NAME, holder=f"{socket.gethostname()}:{os.getpid()}", expires=expires)
        Lease.objects.bulk_create(
            [pulse], update_conflicts=True, unique_fields=["name"], update_fields=["holder", "expires"]
        )


def clock_is_running(now: datetime) -> bool:
    return Lease.objects.filter(name=NAME, expires__gt=now).exists()
