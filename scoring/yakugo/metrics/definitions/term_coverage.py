"""WMT26's term metric. It has its own rule: whole words, as written or by lemma."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Block, Origin, Segments
from yakugo.metrics.metric import Share
from yakugo.terms import TermRule
from yakugo.terms.lemmas import has_lemmas, lemmatiser_signature

if TYPE_CHECKING:
    from yakugo.terms.coverage import Coverage


class TermCoverage(Share):
    key = "term_coverage"
    title = Message("Term coverage").template
    description = Message("The share of the terms' occurrences that have words of their own.")
    needs_terms = reads_sources = True

    def signature_under(self, rule: TermRule) -> str:
        by_lemma = has_lemmas(rule.language) and not rule.case_sensitive
        return f"coverage:{lemmatiser_signature() if by_lemma else 'written'}"

    def index(self, block: Block) -> list["Coverage"]:
        rows = zip(block.terms, block.origins, *block.references, strict=True)
        return [_coverage(block.rule, *row) for row in rows]

    def measure(self, output: Segments, index: list["Coverage"]) -> Rows:
        lines = zip(index, output.lines, strict=True)
        return np.array([(each.met(line), each.total) for each, line in lines])


def _coverage(rule: TermRule, terms: Sequence[str], origin: Origin, *references: str) -> "Coverage":
    from yakugo.terms.coverage import Coverage, occurrences

    used = None
    if origin.is_glossary:
        once = Coverage([(term, 1) for term in terms], rule)
        used = set[str]().union(*map(once.present, references))
    pairs = list(zip(origin.terms, terms, strict=True))
    return Coverage(occurrences(pairs, origin.line, used), rule)
