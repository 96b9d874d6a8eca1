"""Whole documents, drawn evenly from their domains, and cut into passages that fit a screen."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

from yakugo.formats.contents import Document
from yakugo.messages import InputError

LONGEST_PASSAGE = 10
CONTEXT = 30
"""The most sentences of a long document that are shown before a passage, and after it."""
# WMT's marker against training on its test sets, which nobody is meant to read.
_CANARY = "canary"


class Passage(NamedTuple):
    sentences: range
    context: range
    """These and their neighbours in the document."""


def sample_passages(
    documents: Sequence[Document], count: int, among: Collection[int], random: Random
) -> list[Passage]:
    """Those of whole documents, in order: at least `count` sentences, and some of each domain.

    Each next document comes from the domain that has the fewest sentences so far. One with a
    sentence that is not `among` those allowed is left out.
    """
    lines: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, (domain, name) in enumerate(documents):
        lines[domain, name].append(index)
    allowed, left = set(among), defaultdict(list)
    for domain, name in random.sample(list(lines), len(lines)):
        if domain != _CANARY and allowed.issuperset(lines[domain, name]):
            left[domain].append(lines[domain, name])
    if not left:
        raise InputError("No document has a reference for each of its sentences.")
    sizes = dict.fromkeys(left, 0)
    chosen: set[int] = set()
    while left and (len(chosen) < count or not all(sizes.values())):
        domain = min(left, key=sizes.__getitem__)
        document = left[domain].pop()
        chosen.update(document)
        sizes[domain] += len(document)
        if not left[domain]:
            del left[domain]
    return [passage for passage in passages_of(documents) if passage.sentences[0] in chosen]


def passages_of(documents: Sequence[Document]) -> Iterator[Passage]:
    """A long document is cut into parts of equal length."""
    end = 0
    for _, lines in groupby(documents):
        start, end = end, end + len(list(lines))
        parts = math.ceil((end - start) / LONGEST_PASSAGE)
        cuts = [start + (end - start) * part // parts for part in range(parts + 1)]
        for first, last in pairwise(cuts):
            context = range(max(start, first - CONTEXT), min(end, last + CONTEXT))
            yield Passage(range(first, last), context)
