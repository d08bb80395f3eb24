from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been sent to the site. Its row is made before the form acts, and so it acts once."""

    # Digests of the form with its pressed button, and of that with all its values.
    form = models.CharField(max_length=64, db_index=True)
    content = models.CharField(max_length=64, unique=True)
    # What the sender was answered, or null until then.
    answer = models.JSONField(null=True, blank=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.content
