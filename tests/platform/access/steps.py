"""The requests of the walk. `{names}` in an address or a value stand for the scene's rows."""

import re
from typing import NamedTuple

from tests.platform.world import attachment

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Attached(NamedTuple):
    text: str


class Step(NamedTuple):
    method: str
    address: str
    fields: dict
    is_action: bool
    """An action counts as allowed if it changes the database, and any other step by its status."""

    def __str__(self):
        return f"{self.method} {self.address} {self.fields or ''}".strip()

    @property
    def names(self):
        return set(PLACEHOLDER.findall(f"{self.address} {list(self.fields.values())}"))

    def filled(self, names):
        """The address and the fields to send."""

        def fill(value):
            if isinstance(value, Attached):
                return attachment(value.text.encode())
            if isinstance(value, str):
                return PLACEHOLDER.sub(lambda match: str(names[match[1]]), value)
            return value

        return fill(self.address), {name: fill(value) for name, value in self.fields.items()}


def get(*addresses):
    return [Step("GET", address, {}, False) for address in addresses]


def ask(address, /, **fields):
    """A POST that need not store anything."""
    return [Step("POST", address, fields, False)]


def post(address, /, **fields):
    return [Step("POST", address, fields, True)]


def patch(address, /, **fields):
    return [Step("PATCH", address, fields, True)]


def delete(address):
    return [Step("DELETE", address, {}, True)]


def under(prefix, *groups):
    return [step._replace(address=prefix + step.address) for group in groups for step in group]
