import json
from base64 import urlsafe_b64encode
from typing import Self

from cryptography.fernet import Fernet, InvalidToken
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db import models
from django.utils.crypto import salted_hmac

from yakugo.messages import InputError

_FIELDS = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to")


def _seal() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("letter", "key", algorithm="sha256").digest()))


class Letter(models.Model):
    """A mail that waits to be sent. It may hold a secret link, so it goes when that is over."""

    addresses = models.TextField()
    sealed = models.BinaryField()
    """Encrypted, since a deleted row lingers in a database's files, its log and its replicas."""

    @classmethod
    def of(cls, message: EmailMessage) -> Self:
        parts = {name: getattr(message, name) for name in _FIELDS}
        parts["headers"] = message.extra_headers
        parts["alternatives"] = getattr(message, "alternatives", [])
        sealed = _seal().encrypt(json.dumps(parts).encode())
        return cls.objects.create(addresses=", ".join(message.recipients()), sealed=sealed)

    def message(self) -> EmailMessage:
        try:
            return EmailMultiAlternatives(**json.loads(_seal().decrypt(bytes(self.sealed))))
        except InvalidToken:
            raise InputError(
                "The mail worker cannot read this mail. Give it the same YAKUGO_SECRET_KEY as the"
                " web server."
            ) from None
