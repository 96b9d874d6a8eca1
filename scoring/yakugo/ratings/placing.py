"""Which line of a test set each rated segment is.

Some tools count from 0 and some from 1, in the test set or in each document. A numbering is taken
only if the evidence leaves no other.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yakugo.ratings.model import Clue

Lines = dict[str, int]
"""Each segment's line, from 1."""


class Evidence(NamedTuple):
    segment: str
    document: str
    lines: list[int]
    """Those, from 1, that have a text that the ratings give for it."""


def gather(
    segments: Iterable[str], clues: Sequence[Clue], versions: Iterable[Sequence[str]]
) -> list[Evidence]:
    """`versions` are the test set's sources and translations, read only if clues have texts."""
    lines_of_text: dict[str, set[int]] = defaultdict(set)
    for version in versions if any(clue.text for clue in clues) else ():
        for line, text in enumerate(version, 1):
            lines_of_text[_unspaced(text)].add(line)
    documents = {clue.segment: clue.document for clue in clues if clue.document}
    lines: dict[str, set[int]] = defaultdict(set)
    for clue in clues:
        if clue.text:
            lines[clue.segment] |= lines_of_text[_unspaced(clue.text)]
    return [Evidence(name, documents.get(name, ""), sorted(lines[name])) for name in segments]


def _unspaced(text: str) -> str:
    return "".join(text.split())


def place(evidence: Sequence[Evidence], length: int, documents: Sequence[str] | None) -> Lines:
    """The lines that the evidence settles, if any. `documents` has the id of each line's."""
    possible = [
        lines
        for first in (0, 1)
        if len(lines := numbered_from(first, evidence, length, documents)) == len(evidence)
        and _agrees_with_texts(lines, evidence)
        and (documents is None or _agrees_with_documents(lines, evidence, documents))
    ]
    if len(possible) == 1:
        return possible[0]
    # A text that is on one line alone may be so by chance, unless most are.
    sure = {e.segment: e.lines[0] for e in evidence if len(e.lines) == 1 and e.lines[0] <= length}
    return sure | _between(sure, evidence) if 2 * len(sure) > len(evidence) else {}


def _between(sure: Lines, evidence: Sequence[Evidence]) -> Lines:
    """Of the lines that repeat a segment's text, the one that its neighbours' numbers point to."""
    numbered = sorted((int(name), line) for name, line in sure.items() if _is_number(name))
    found = {}
    for segment, _, lines in evidence:
        if len(lines) > 1 and _is_number(segment):
            after = bisect(numbered, (int(segment), 0))
            neighbours = numbered[max(after - 1, 0) : after + 1]
            expected = {line + int(segment) - number for number, line in neighbours}
            if len(fitting := expected.intersection(lines)) == 1:
                found[segment] = min(fitting)
    return found


def _is_number(name: str) -> bool:
    return name.isdecimal() and len(name) < 10


def numbered_from(
    first: int, evidence: Sequence[Evidence], length: int, documents: Sequence[str] | None
) -> Lines:
    """The segments that are lines if `12`, or `document:12`, counts from `first`."""
    within: dict[str, list[int]] = defaultdict(list, {"": list(range(1, length + 1))})
    for line, document in enumerate(documents or (), 1):
        within[f"{document}:"].append(line)
    found = {}
    for segment, _, _ in evidence:
        document, colon, number = segment.rpartition(":")
        lines = within[document + colon]
        if _is_number(number) and 0 <= int(number) - first < len(lines):
            found[segment] = lines[int(number) - first]
    return found


def _agrees_with_texts(lines: Lines, evidence: Sequence[Evidence]) -> bool:
    """Most do, since one system's translation may happen to be another's of another line."""
    agreed = [lines[each.segment] in each.lines for each in evidence if each.lines]
    return not agreed or 2 * sum(agreed) > len(agreed)


def _agrees_with_documents(
    lines: Lines, evidence: Sequence[Evidence], documents: Sequence[str]
) -> bool:
    """A rated document is the one of its name or, where the names differ, lies within one."""
    same = {document: document for document in documents}
    placed = ((e.document, documents[lines[e.segment] - 1]) for e in evidence if e.document)
    return all(same.setdefault(rated, there) == there for rated, there in placed)
