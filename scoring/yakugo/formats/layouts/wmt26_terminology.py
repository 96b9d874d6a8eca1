"""The JSON of WMT26's terminology task: a list of documents. A segment is a paragraph."""

import json
import re

from yakugo.formats.contents import Contents, Wanted
from yakugo.formats.files import one_line
from yakugo.messages import InputError

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
# A line of prose may start with a quotation in brackets, but goes on after them.
# Below a code fence or a comment, it is refused as the JSON that it nearly is.
_START = re.compile(
    rf'\s*(?:(?:```|//).*+\s*)?\[\s*{_STRING}\s*(?:,\s*(?:["\]{{\[]|null|\Z)|\]\s*\Z|\Z)'
)
_SECOND_LIST = re.compile(r"\][ \t\r]*\n\s*\[")


def recognises(text: str) -> bool:
    return bool(_START.match(text)) and not _SECOND_LIST.search(text)


def parse(text: str, wanted: Wanted) -> Contents:
    """Documents are named by their numbers, so an output must keep the paragraphs of each."""
    try:
        documents = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "It is not valid JSON at line {line}.", line=getattr(error, "lineno", 1)
        ) from error
    lines, names = [], []
    for number, document in enumerate(documents, 1):
        if not isinstance(document, str):
            raise InputError(
                "Document {number} is not text. Give a JSON list with a string for each document.",
                number=number,
            )
        paragraphs = _paragraphs(document)
        lines += paragraphs
        names += [["", str(number)] for _ in paragraphs]
    return Contents({"": lines}, None, names, is_numbered=True)


def _paragraphs(document: str) -> list[str]:
    text = document.replace("\r\n", "\n")
    return list(map(one_line, text.split("\n\n" if "\n\n" in text else "\n")))
