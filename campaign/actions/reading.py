"""A look at a game, outside any action."""

from campaign.actions.chance import SystemDice
from campaign.actions.ledger import Ledger
from campaign.actions.store import Store
from campaign.models import Campaign
from campaign.rules.common.table import AnyTable


def read_table(campaign: Campaign) -> AnyTable:
    """Changes to its rows are never saved. Add and remove nothing."""
    return Store(Ledger(campaign), SystemDice()).table
