"""Sentences in their file's own characters, which other tools count and NFC may join or split."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from yakugo.formats.files import one_line
from yakugo.messages import InputError

_BETWEEN_TAGS = re.compile(r">([^<>]+)<")
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')


def spellings(data: bytes) -> dict[str, str]:
    """How a file of text, XML or JSON writes each of its sentences that is not in NFC."""
    text = data.decode(json.detect_encoding(data), "replace")
    found = {}
    for written in map(str.strip, _sentences(text)):
        with suppress(InputError):
            if (clean := one_line(written)) != written:
                found[clean] = written
    return found


def _sentences(text: str) -> Iterator[str]:
    yield from text.split("\n")
    yield from map(html.unescape, _BETWEEN_TAGS.findall(text))
    for string in _JSON_STRING.findall(text):
        with suppress(ValueError):
            yield json.loads(string)
