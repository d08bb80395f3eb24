from argparse import Namespace

from prival.database import migrate
from prival.outage import describe_database


def run(options: Namespace) -> None:
    print(f"{describe_database()} {'is ready' if migrate() else 'is up to date'}.")
