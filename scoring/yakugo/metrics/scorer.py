"""Scores any number of outputs against one test set."""

import hashlib
import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self, TypeVar

import numpy as np

from yakugo import __version__
from yakugo.languages import language_code
from yakugo.limits import check_length
from yakugo.memo import Memo
from yakugo.messages import InputError
from yakugo.metrics import shapes
from yakugo.metrics.batched import Batched, Segment
from yakugo.metrics.block import BLOCK_SENTENCES, Block, Origin, Segments
from yakugo.metrics.catalog import FILTERED, METRICS, default_metrics, in_order, metric_key
from yakugo.metrics.domains import Documents, resampled_documents
from yakugo.metrics.metric import Exact, Metric
from yakugo.metrics.outside import Outside
from yakugo.metrics.statistics import TERMS, Statistics
from yakugo.metrics.tokenizers import Tokenizer, default_tokenizer
from yakugo.terms import TermRule, renderings

Item = TypeVar("Item")
Given = Mapping[str, Sequence[float]]
"""Each line's score by an outside or a learned metric, where the caller has them already."""
Ask = Callable[[list[Segment]], list[float]]
_PROBED_SENTENCES = 50


class Scorer:
    """Indexes the references once. `references` holds a list of lines for each reference.

    `metrics` are by default the quick ones of WAT or, without `terms`, those that need none.
    Term success and term coverage count the source terms of `term_pairs` in `sources`; without
    them, a term is due as often as it is listed. `documents` only bear on the signature.
    `configured` holds the outside metrics, and any built-in one whose options are changed.
    No segment goes to one of those twice.
    """

    def __init__(
        self,
        references: Sequence[Sequence[str | None]],
        terms: Sequence[Sequence[str]] | None,
        language: str,
        *,
        tokenize: str | None = None,
        rule: TermRule | None = None,
        metrics: Iterable[str] | None = None,
        sources: Sequence[str] | None = None,
        term_pairs: Sequence[Sequence[Mapping[str, str]]] | None = None,
        from_glossary: bool = False,
        documents: Documents = None,
        configured: Iterable[Batched] = (),
    ) -> None:
        self.references = shapes.reference_lines(references)
        length, self.has_terms = len(self.references[0]), terms is not None
        self.terms = shapes.term_lists([[]] * length if terms is None else terms, length)
        language = language_code(language)
        self.rule = rule or TermRule(language)
        self.tokenizer = Tokenizer(tokenize or default_tokenizer(language))
        self._sources, self._pairs, self._from_glossary = sources, term_pairs, from_glossary
        self._configured: dict[str, Metric] = {metric.key: metric for metric in configured}
        self._known: dict[str, dict[Segment, float]] = {}
        self.metrics = self._keys(default_metrics(self.has_terms) if metrics is None else metrics)
        for given in filter(None, (sources, term_pairs, documents)):
            check_length(len(given), length)
        self._origin = Memo(self._origin_of).__getitem__
        self._by_document = resampled_documents(documents)
        self._blocks = self._split(range(length))
        for block in self._blocks:
            for key in self.metrics:
                if not METRICS[key].is_slow:
                    METRICS[key].index_of(block)

    @classmethod
    def of(cls, data: Any, rule: TermRule, *, with_terms: bool = True, **options: Any) -> Self:
        """For a test set as it is read or stored. `options` are those that it does not hold."""
        return cls(
            data.references,
            data.terms if with_terms else None,
            rule.language,
            rule=rule,
            sources=data.sources,
            term_pairs=data.term_pairs,
            from_glossary=data.glossary is not None,
            documents=data.documents,
            **options,
        )

    def metric(self, key: str) -> Metric:
        """As this scorer measures it."""
        if inner := self._configured.get(key.removeprefix(FILTERED)):
            return inner if inner.key == key else Exact(inner)
        return METRICS[key]

    @cached_property
    def signature(self) -> str:
        """All that decides a score. `data` is a digest of the references and the terms."""
        digested: list[Any] = [sorted(self.references), self.terms]
        metrics = list(map(self.metric, self.metrics))
        if any(metric.reads_sources for metric in metrics):
            digested.append(list(map(self._origin, range(len(self.terms)))))
        floored = [m for m in metrics if m.unfiltered is not m and m.unfiltered.worst is not None]
        data, documents = json.dumps(digested).encode(), self._by_document
        settings = (
            f"nrefs:{len(self.references)}|tok:{self.tokenizer.signature}",
            self.rule.signature if self.has_terms else "",
            *dict.fromkeys(metric.settings(self.rule) for metric in metrics),
            *(f"{m.title}-scale:{m.scale:.15g}" for m in self.batched() if m.scale != 1),
            *(f"{m.title}-worst:{m.floor:.15g}" for m in floored),
            "" if documents is None else f"resample:{documents.max() + 1}-documents",
            f"data:{hashlib.sha256(data).hexdigest()[:8]}|yakugo:{__version__}",
        )
        return "|".join(filter(None, settings))

    def batched(self, keys: Iterable[str] | None = None) -> list[Batched]:
        """The models and commands that the scorer's metrics rest on, or that these do."""
        keys = self.metrics if keys is None else keys
        inner = dict.fromkeys(self.metric(key).unfiltered for key in keys)
        return [metric for metric in inner if isinstance(metric, Batched)]

    def scores_by(
        self, metric: Batched, outputs: Sequence[Sequence[str]], ask: Ask
    ) -> list[list[float]]:
        """Each output's scores by line, from one call of `ask` in place of the metric."""
        segments = [each for lines in outputs for each in self._segments(lines)]
        scores, length = self._asked(metric, segments, self.metrics, ask), len(self.terms)
        return [scores[at : at + length] for at in range(0, len(scores), length)]

    def score_ahead(self, outputs: Iterable[Sequence[str]]) -> None:
        """Give each model or command all these outputs at once, rather than one after another."""
        segments = [each for lines in outputs for each in self._segments(lines)]
        for metric in self.batched():
            self._asked(metric, segments, self.metrics, partial(self._scores, metric))

    def statistics(
        self, lines: Sequence[str], metrics: Iterable[str] | None = None, given: Given | None = None
    ) -> Statistics:
        """For the scorer's metrics, or for these. Join statistics of several calls with `|`."""
        keys = self.metrics if metrics is None else self._keys(metrics)
        return self._measure(self._segments(lines), keys, given)

    def statistics_in_turn(
        self, lines: Sequence[str], metrics: Iterable[str]
    ) -> Iterator[Statistics]:
        """Each metric's as soon as it is measured. They share their work, at a cost in memory."""
        output = self._segments(lines)
        for key in self._keys(metrics):
            yield self._measure(output.copy(), [key])

    def refusals(self, lines: Sequence[str]) -> dict[str, InputError]:
        """Why `statistics` would refuse these lines, for each metric that cannot measure them."""
        refused, output = {}, self._segments(lines)
        for key in self.metrics:
            try:
                _check(output, key)
            except InputError as error:
                refused[key] = error
        return refused

    def revised(self, statistics: Statistics, changes: Mapping[int, str]) -> Statistics:
        """The statistics once the lines at these indexes are replaced."""
        if not changes:
            return statistics
        # A reused block is filled up with empty lines, which no model should have to score.
        whole = [] if self.batched(statistics.metrics) else self._blocks
        reused = [block for block in whole if self._is_mostly(block, changes)]
        others = set(changes).difference(*(block.sentences for block in reused))
        blocks = reused + self._split(sorted(others))
        output = deque(
            Segments(b, [changes.get(index, "") for index in b.sentences]) for b in blocks
        )
        measured = [index for block in blocks for index in block.sentences]
        places = [place for place, index in enumerate(measured) if index in changes]
        changed = self._measure(output, statistics.metrics).subset(places)
        return statistics.replaced([measured[place] for place in places], changed)

    def _is_mostly(self, block: Block, changes: Mapping[int, str]) -> bool:
        """Whether so much of a block changes that a new index would cost more than its own."""
        changed = sum(len(changes[index]) for index in changes.keys() & block.sentences)
        return 4 * changed > sum(map(len, block.references[0]))

    def _keys(self, names: Iterable[str]) -> list[str]:
        names = [names] if isinstance(names, str) else names
        keys = in_order(metric_key(name, self._configured) for name in names)
        for key in keys:
            if METRICS[key].needs_terms and not self.has_terms:
                raise InputError(
                    "{metric} needs terms. Give a file of them with --terms.",
                    metric=METRICS[key].title,
                )
            if self.metric(key).needs_sources and not self._sources:
                raise InputError(
                    "{metric} needs the source. Give it with --src.", metric=METRICS[key].title
                )
        return keys

    def _scores(self, metric: Batched, segments: list[Segment]) -> list[float]:
        known = self._known.setdefault(metric.key, {})
        if new := [segment for segment in dict.fromkeys(segments) if segment not in known]:
            known.update(zip(new, metric.checked_scores(new, self.rule.language), strict=True))
        return [known[segment] for segment in segments]

    def _asked(
        self, metric: Batched, output: Iterable[Segments], keys: Sequence[str], ask: Ask
    ) -> list[float]:
        """Where the filter needs a worst score that nobody gave, the same run finds one."""
        segments = metric.segments(output)
        is_wanted = metric.worst is None and FILTERED + metric.key in keys
        if not (is_wanted and isinstance(metric, Outside)):
            return ask(segments)
        scores = ask(segments + metric.segments(self._probes))
        metric.find_floor(scores[len(segments) :])
        return scores[: len(segments)]

    @cached_property
    def _probes(self) -> list[Segments]:
        """Useless outputs that owe nothing to any system: one letter, and another line's reference.

        Not empty ones, which some learned metrics score high and some scripts divide by.
        """
        lines = [max(each, key=len) for each in zip(*self.references, strict=True)]
        longest = sorted(range(len(lines)), key=lambda n: -len(lines[n]))[:_PROBED_SENTENCES]
        (block,) = self._split(longest)
        wrong = [lines[index] or "x" for index in longest[1:] + longest[:1]]
        return [Segments(block, ["x"] * len(block)), Segments(block, wrong)]

    def _measure(
        self, output: deque[Segments], keys: Sequence[str], given: Given | None = None
    ) -> Statistics:
        """Uses the output up, so that only one block's tokens are held at a time."""
        for key in keys:
            _check(output, key)
        for model in self.batched(keys):
            if (scores := (given or {}).get(model.key)) is None:
                scores = self._asked(model, output, keys, partial(self._scores, model))
            check_length(len(scores), sum(len(each.lines) for each in output))
            remaining = iter(scores)
            for each in output:
                model.keep(each, np.fromiter(remaining, float, len(each.lines)))
        metrics, blocks = list(map(self.metric, keys)), []
        while output:
            segments = output.popleft()
            parts = {metric.part: metric.rows(segments) for metric in metrics}
            blocks.append(parts | {TERMS: segments.term_counts})
        stacked = {name: np.vstack([parts[name] for parts in blocks]) for name in blocks[0]}
        return Statistics(stacked, keys)

    def _segments(self, given: Sequence[str]) -> deque[Segments]:
        lines = shapes.output_lines(given)
        check_length(len(lines), len(self.terms))
        return deque(map(Segments, self._blocks, _runs(lines)))

    def _origin_of(self, index: int) -> Origin:
        pairs = self._pairs[index] if self._pairs else [{}] * len(self.terms[index])
        terms = [_source_term(pair, self.rule.language) for pair in pairs]
        return Origin(self._sources[index] if self._sources else "", terms, self._from_glossary)

    def _split(self, sentences: Sequence[int]) -> list[Block]:
        return [
            Block(
                run,
                [[reference[index] for index in run] for reference in self.references],
                [self.terms[index] for index in run],
                self.tokenizer,
                self.rule,
                self._origin,
            )
            for run in _runs(sentences)
        ]


def _source_term(pair: Mapping[str, str], target_language: str) -> str:
    others = pair.keys() - {target_language}
    return renderings(pair[min(others)])[0] if others else ""


def _runs(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[at : at + BLOCK_SENTENCES] for at in range(0, len(items), BLOCK_SENTENCES)]


def _check(output: Iterable[Segments], key: str) -> None:
    for segments in output:
        METRICS[key].check(segments)
