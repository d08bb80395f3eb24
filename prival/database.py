"""Getting the database ready."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from prival.backup.save import save_automatic_backup
from prival.schema import list_applied, list_known, require_known

ADVISORY_LOCK = int.from_bytes(b"prival")


def migrate() -> bool:
    """Bring the database up to this version, after a backup. Return whether there was anything to do."""
    if list_applied() == list_known():
        return False
    with lock_schema():
        applied = list_applied()
        require_known(applied, "This database")
        if applied == list_known():
            return False
        if backup := save_automatic_backup("before-upgrade"):
            print(f"Upgrading the database. It is backed up in {backup}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
    return True


@contextmanager
def lock_schema() -> Iterator[None]:
    """Let one process at a time migrate or restore. The lock ends with the process, however that ends."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.PRIVAL_DATA_DIR / "schema.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with closing(connection.copy()) as holder:
            holder.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
