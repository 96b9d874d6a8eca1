"""Counting what one address or one sender does in each minute of the clock."""

import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest

from yakugo_platform.accounts.tokens import digest

WINDOW_SECONDS = 60


@dataclass(frozen=True)
class Counter:
    """When it cannot count, as on a full disk, it lets requests through."""

    action: str
    subject: str

    @property
    def key(self) -> str:
        # A subject can be a credential, so only its digest is stored.
        return f"{self.action}:{digest(self.subject)}:{time.time() // WINDOW_SECONDS:.0f}"

    def read(self) -> int:
        return cache.get(self.key, 0)

    def count(self) -> int:
        key = self.key
        with suppress(OSError, ValueError):
            return 1 if cache.add(key, 1, 2 * WINDOW_SECONDS) else cache.incr(key)
        return 0


def seconds_left() -> int:
    return WINDOW_SECONDS - int(time.time()) % WINDOW_SECONDS


def address_of(request: HttpRequest) -> str:
    """The client's address, as sign-in sees it. One IPv6 client has a whole /64."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
