"""The columns that the d20 game adds to the shared tables."""

from django.db import models


class D20Settings(models.Model):
    class Meta:
        abstract = True


class D20Character(models.Model):
    class Meta:
        abstract = True


class D20Skill(models.Model):
    class Meta:
        abstract = True


class D20Item(models.Model):
    class Meta:
        abstract = True


class D20Holding(models.Model):
    class Meta:
        abstract = True


class D20Location(models.Model):
    class Meta:
        abstract = True
