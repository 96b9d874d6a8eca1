from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The answer to a request that did something, kept for any repeat of that request."""

    key = models.CharField(max_length=64, primary_key=True)
    request = models.CharField(max_length=64, help_text="A digest of the address and the body.")
    status = models.PositiveSmallIntegerField()
    headers = models.JSONField()
    body = models.BinaryField(null=True, help_text="Null if it held a secret.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
