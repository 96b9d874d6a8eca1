"""The site's mail backend, which only queues."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from yakugo_platform.operations.jobs import send_letter
from yakugo_platform.operations.models import Letter


class QueueingBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        with transaction.atomic():
            for message in email_messages:
                send_letter.enqueue(Letter.of(message).pk)
        return len(email_messages)
