"""WMT25's term metric for documents. It has its own rule: lower-cased substrings, counted."""

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.metric import Share
from yakugo.terms import renderings

Wanted = list[tuple[list[str], int]]
"""A segment's terms: the renderings of each, and how often the source has its source term."""


class TermSuccess(Share):
    key = "term_success"
    title = Message("Term success").template
    description = Message("How often a term is in the output, as a share of how often it is due.")
    needs_terms = reads_sources = True

    def index(self, block: Block) -> list[Wanted]:
        """A term is due at least once, even where its source term is unknown."""
        index = []
        for terms, origin in zip(block.terms, block.origins, strict=True):
            source = origin.line.lower()
            due = [(own and source.count(own.lower())) or 1 for own in origin.terms]
            index.append(list(zip(map(renderings, map(str.lower, terms)), due, strict=True)))
        return index

    def measure(self, output: Segments, index: list[Wanted]) -> Rows:
        rows = [
            (sum(min(sum(map(line.count, texts)) / due, 1) for texts, due in wanted), len(wanted))
            for line, wanted in zip(map(str.lower, output.lines), index, strict=True)
        ]
        return np.array(rows, float)
