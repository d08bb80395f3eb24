from argparse import Namespace

from campaign.actions.sign_in import make_owner_link
from prival.database import migrate


def run(options: Namespace) -> None:
    migrate()
    print(make_owner_link("/admin/"))
