"""A term with several renderings is still one string, `hall ||| main hall`. Any one meets it.

So it passes through lists, files, forms and the database as any other term does.
"""

from collections.abc import Iterable

SEPARATOR = "|||"


def any_of(alternatives: Iterable[str]) -> str:
    """The term that any of these meets. Blank and repeated ones are left out."""
    return f" {SEPARATOR} ".join(dict.fromkeys(filter(None, map(str.strip, alternatives))))


def renderings(term: str) -> list[str]:
    """At least one. The first is the one to write where nothing decides between them."""
    if SEPARATOR not in term:
        return [term]
    return list(dict.fromkeys(filter(None, map(str.strip, term.split(SEPARATOR))))) or [term]


def shown(term: str) -> str:
    """For reading, not for reading back."""
    return " / ".join(renderings(term))


def term_to_json(term: str) -> str | list[str]:
    each = renderings(term)
    return each if len(each) > 1 else each[0]


def term_from_json(value: object) -> str | None:
    """None unless it is a string or a list of strings. JSON's null is the empty term."""
    if value is None or isinstance(value, str):
        return value or ""
    if type(value) is list and len(value) == 1 and isinstance(value[0], str):
        return value[0]
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return any_of(value)
    return None
