"""When a request arrived, however long it then waited for its turn."""

from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

ARRIVED_AT = "yakugo.arrived_at"
"""The web server's entry in the WSGI environment. No header can have this name."""


def arrived_at(request: HttpRequest) -> datetime:
    """The instant of its last byte: until then, its sender could still choose what to send."""
    return request.META.setdefault(ARRIVED_AT, timezone.now())
