"""Which migrations a database has, and the tables that they describe."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from prival.failure import Failure

Migration = tuple[str, str]


class NewerVersion(Failure):
    """Data has a migration that this version has never heard of."""


def list_applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def list_known() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def require_known(migrations: Iterable[Migration], holder: str) -> None:
    if unknown := sorted(set(migrations) - list_known()):
        raise NewerVersion(f"{holder} was made by a newer Prival (it has {'.'.join(unknown[0])}). Upgrade Prival.")


def list_models(migrations: Iterable[Migration]) -> list[type[Model]]:
    """One model for each table, as it is after these migrations, whatever today's code says."""
    apps = MigrationLoader(None).project_state(sorted(migrations)).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
