"""The columns that the risus game adds to the shared tables."""

from django.db import models


class RisusSettings(models.Model):
    class Meta:
        abstract = True


class RisusCharacter(models.Model):
    class Meta:
        abstract = True


class RisusSkill(models.Model):
    class Meta:
        abstract = True


class RisusItem(models.Model):
    class Meta:
        abstract = True


class RisusHolding(models.Model):
    class Meta:
        abstract = True


class RisusLocation(models.Model):
    class Meta:
        abstract = True
