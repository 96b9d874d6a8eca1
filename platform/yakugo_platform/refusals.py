"""Refusals that the site adds to the library's `InputError`."""

import unicodedata

from yakugo.messages import InputError

NAME_LENGTH = 100


class Forbidden(InputError):
    """The input may be sound, but this person may not do this, or not now."""


def clean_name(typed: str) -> str:
    """A name on one line, which tables and file names can hold."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError("Give a name of 1 to {limit} characters.", limit=NAME_LENGTH)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("A name cannot hold control characters.")
    return name


DESCRIPTION_LENGTH = 5000


def check_description(*texts: str) -> None:
    if any(len(text) > DESCRIPTION_LENGTH or "\0" in text for text in texts):
        raise InputError(
            "A description is plain text of at most {limit} characters.", limit=DESCRIPTION_LENGTH
        )
