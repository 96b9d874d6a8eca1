"""Scores any number of outputs against one test set."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from yakugo import __version__
from yakugo.limits import check_length
from yakugo.messages import InputError
from yakugo.metrics.arrays import Integers
from yakugo.metrics.block import BLOCK_SENTENCES, Block
from yakugo.metrics.statistics import Statistics
from yakugo.metrics.tokenizers import Tokenizer, default_tokenizer
from yakugo.terms import TermRule


class Scorer:
    """Indexes the references once. `references` holds a list of lines for each reference."""

    def __init__(
        self,
        references: Sequence[Sequence[str]],
        terms: Sequence[Sequence[str]],
        language: str,
        *,
        tokenize: str | None = None,
        rule: TermRule | None = None,
    ) -> None:
        if not (references and terms):
            raise InputError("The test set has no sentences.")
        for reference in references:
            check_length(len(reference), len(terms))
        self.references, self.terms = references, terms
        self.rule = rule or TermRule(language)
        self.tokenizer = Tokenizer(tokenize or default_tokenizer(language))
        self._blocks = self._index(range(len(terms)))

    @cached_property
    def signature(self) -> str:
        """All that decides a score. `data` is a digest of the references and the terms."""
        data = json.dumps([sorted(map(list, self.references)), self.terms]).encode()
        return (
            f"nrefs:{len(self.references)}|tok:{self.tokenizer.signature}|{self.rule.signature}"
            f"|data:{hashlib.sha256(data).hexdigest()[:8]}|yakugo:{__version__}"
        )

    def statistics(self, lines: Sequence[str]) -> Statistics:
        """The statistics of the official score, exact match, term recall, BLEU and chrF."""
        check_length(len(lines), len(self.terms))
        return _measure(self._blocks, lines, Block.main_parts)

    def extra_statistics(self, lines: Sequence[str], metrics: Sequence[str]) -> Statistics:
        """The statistics of any of EXTRA_METRICS. Join them to the main ones with `|`."""
        check_length(len(lines), len(self.terms))
        return _measure(self._blocks, lines, lambda block, some: block.extra_parts(some, metrics))

    def revised(self, statistics: Statistics, changes: Mapping[int, str]) -> Statistics:
        """The main statistics once the lines at these indexes are replaced."""
        if not changes:
            return statistics
        changed = _measure(self._index(list(changes)), list(changes.values()), Block.main_parts)
        parts = {name: statistics.parts[name].copy() for name in changed.parts}
        for name, rows in parts.items():
            rows[list(changes)] = changed.parts[name]
        return Statistics(parts)

    def _index(self, sentences: Sequence[int]) -> list[Block]:
        return [
            Block(
                [[reference[index] for index in sentences[run]] for reference in self.references],
                [self.terms[index] for index in sentences[run]],
                self.tokenizer,
                self.rule,
            )
            for run in _runs(len(sentences))
        ]


def _runs(length: int) -> list[slice]:
    return [slice(start, start + BLOCK_SENTENCES) for start in range(0, length, BLOCK_SENTENCES)]


def _measure(
    blocks: Sequence[Block],
    lines: Sequence[str],
    parts_of: Callable[[Block, Sequence[str]], dict[str, Integers]],
) -> Statistics:
    runs = zip(blocks, _runs(len(lines)), strict=True)
    each = [parts_of(block, lines[run]) for block, run in runs]
    return Statistics({name: np.vstack([parts[name] for parts in each]) for name in each[0]})
