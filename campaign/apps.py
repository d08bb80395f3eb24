from django.apps import AppConfig

from campaign.language import web


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = web("Игра", "Game")
    default_auto_field = "django.db.models.BigAutoField"
