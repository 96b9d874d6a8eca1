from typing import Self

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db import models

_FIELDS = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to")


class Letter(models.Model):
    """A mail that waits to be sent. It may hold a secret link, so it goes when that is over."""

    parts = models.JSONField()
    """The arguments of its `EmailMultiAlternatives`."""

    @classmethod
    def of(cls, message: EmailMessage) -> Self:
        parts = {name: getattr(message, name) for name in _FIELDS}
        parts["headers"] = message.extra_headers
        parts["alternatives"] = getattr(message, "alternatives", [])
        return cls.objects.create(parts=parts)

    def message(self) -> EmailMessage:
        return EmailMultiAlternatives(**self.parts)

    @property
    def addresses(self) -> str:
        return ", ".join(self.message().recipients())
