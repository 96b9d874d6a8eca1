"""What passes between a web process and a revising worker. Neither side's module needs torch."""

from typing import Any, Literal

from pydantic import BaseModel

from yakugo.terms import TermRule

Verb = Literal["load", "translate", "revise", "alternatives", "correction"]


class Question(BaseModel):
    """It holds all that the worker needs, so any worker can answer any."""

    verb: Verb
    languages: tuple[str, str]
    model: str
    """Its name in the operator's list. Each machine knows where it keeps it."""
    rule: TermRule
    source: str = ""
    terms: list[str] = []
    system: str = ""
    draft: dict[str, Any] = {}
    start: int = 0
    end: int = 0
    phrase: str = ""
    expires: float = 0
    """The Unix time at which its asker stops waiting."""


class Reply(BaseModel):
    found: Any = None
    refusal: dict[str, Any] | None = None
    """A stored `Message`."""
    is_loading: bool = False
