from importlib import import_module

from django.apps import AppConfig

from campaign.discovery import import_all
from campaign.language import web
from campaign.rules.common.system import SYSTEMS


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = web("Игра", "Game")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Games, their narrators and their parts of the campaign file register themselves on import.
        for package in ("campaign.rules.risus", "campaign.rules.d20", "campaign.queries", "campaign.narration"):
            import_all(package)
        for game in SYSTEMS:
            import_module(f"campaign.files.{game}")
