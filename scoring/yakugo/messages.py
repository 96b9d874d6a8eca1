"""What Yakugo tells a user, kept as a template and its values so that the site can translate it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Self

Progress = Callable[[int, int], object]
"""Told the steps done and the steps in all. It may raise to stop the work."""


class Message:
    """A literal `str.format` template, with values that JSON can hold."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template).format(**self.values)

    def to_json(self) -> dict[str, Any]:
        return {"template": self.template, "values": self.values}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["template"], **stored["values"])

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


class InputError(ValueError):
    """A refusal: it says what is wrong with the user's input, and how to mend it."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        super().__init__(template)
        self.message = Message(template, **values)
        self.file: str | None = None

    def render(self, translate: Callable[[str], str] = str) -> str:
        text = self.message.render(translate)
        return f"{self.file}: {text}" if self.file else text

    def __str__(self) -> str:
        return self.render()


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Make any refusal raised inside say which file it is about."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise


def examples(indexes: Iterable[int], most: int = 5) -> str:
    """The first few line numbers, from indexes that count from 0: `3, 8, 21`."""
    numbers = [str(index + 1) for index in islice(indexes, most + 1)]
    return ", ".join(numbers[:most]) + (", …" if len(numbers) > most else "")
