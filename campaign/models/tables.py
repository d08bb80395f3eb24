from django.db import models

from campaign.language import web
from campaign.limits import AMOUNT_LENGTH, NAME_LENGTH
from campaign.models import fields
from campaign.models.campaigns import Campaign


class Table(models.Model):
    """A random table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tables", db_index=False)
    name = models.CharField(web("название", "name"), max_length=NAME_LENGTH, validators=[fields.validate_name])
    die = models.CharField(
        web("куб", "die"),
        max_length=AMOUNT_LENGTH,
        validators=[fields.validate_amount],
        help_text=web("Например, d6, 2d6 или d100.", "Such as d6, 2d6 or d100."),
    )
    rows = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = web("таблица", "table")
        verbose_name_plural = web("таблицы", "tables")
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_table_of_a_name")]

    def __str__(self) -> str:
        return self.name
