"""Scores any number of outputs against one test set."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from yakugo import __version__
from yakugo.files import check_length
from yakugo.languages import is_unspaced
from yakugo.messages import InputError
from yakugo.metrics.arrays import Corpus, lengths_of
from yakugo.metrics.bleu import BleuReferences
from yakugo.metrics.chrf import ChrfReferences
from yakugo.metrics.ribes import ribes_statistics
from yakugo.metrics.tokenizers import Tokenizer, default_tokenizer
from yakugo.metrics.window_overlap import WindowReferences
from yakugo.statistics import Statistics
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
        self.reference_tokens = [self.tokenizer(reference) for reference in references]
        tokens = dict.fromkeys(chain.from_iterable(chain.from_iterable(self.reference_tokens)))
        self._numbers = {token: number for number, token in enumerate(tokens, start=1)}
        self._numbered_references = [self._numbered(each) for each in self.reference_tokens]
        self._bleu = BleuReferences(self._numbered_references)
        self._chrf = ChrfReferences(references)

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
        listed = lengths_of(self.terms)
        missing = lengths_of(list(map(self.rule.missing, self.terms, lines)))
        return Statistics(
            {
                "terms": np.column_stack([listed - missing, listed]),
                "bleu": self._bleu.statistics(self._numbered(self.tokenizer(lines))),
                "shortest_reference": self._bleu.shortest[:, None],
                "chrf": self._chrf.statistics(lines),
            }
        )

    def extra_statistics(self, lines: Sequence[str], metrics: Sequence[str]) -> Statistics:
        """The statistics of any of EXTRA_METRICS. Join them to the main ones with `|`."""
        check_length(len(lines), len(self.terms))
        tokens = self.tokenizer(lines)
        parts = {}
        if "ribes" in metrics:
            parts["ribes"] = ribes_statistics(self._numbered(tokens), self._numbered_references)
        if "window_overlap" in metrics:
            parts["window_overlap"] = self._windows.statistics(lines, tokens)
        if "ter" in metrics:
            from yakugo.metrics.ter import ter_statistics

            references = [self._ter_words(reference) for reference in self.references]
            parts["ter"] = ter_statistics(self._ter_words(lines), references)
        return Statistics(parts)

    @cached_property
    def _windows(self) -> WindowReferences:
        return WindowReferences(self.reference_tokens, self.terms, self.rule)

    def _ter_words(self, lines: Sequence[str]) -> list[list[str]]:
        """sacreBLEU's default, but a language without spaces is tokenised first."""
        if is_unspaced(self.rule.language):
            lines = list(map(" ".join, self.tokenizer(lines)))
        return [line.lower().split() for line in lines]

    def revised(self, statistics: Statistics, changes: Mapping[int, str]) -> Statistics:
        """The main statistics once the lines at these indexes are replaced."""
        if not changes:
            return statistics
        changed = self.statistics([changes.get(index, "") for index in range(len(self.terms))])
        replaced = np.isin(np.arange(len(self.terms)), list(changes))[:, None]
        return Statistics(
            {
                name: np.where(replaced, rows, statistics.parts[name])
                for name, rows in changed.parts.items()
            }
        )

    def _numbered(self, sentences: list[list[str]]) -> Corpus:
        """Tokens as numbers; 0 stands for any that no reference has."""
        numbers = map(self._numbers.get, chain.from_iterable(sentences), repeat(0))
        return Corpus(np.fromiter(numbers, np.int64), lengths_of(sentences))
