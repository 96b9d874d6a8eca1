"""Metrics that a model or another program computes, for many segments at once."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from yakugo.messages import InputError
from yakugo.metrics.block import Segments
from yakugo.metrics.metric import Metric


class Segment(NamedTuple):
    """All that a score may depend on. What is unknown, or what the metric ignores, is empty."""

    source: str
    output: str
    references: tuple[str, ...]
    terms: tuple[str, ...]


class Batched(Metric):
    """A subclass needs `key`, `title`, `description` and `score`. A system's score is the mean."""

    is_slow = is_batched = True
    digits = 4
    worst: float | None = 0
    reads_references = True
    reads_terms = False
    options: Mapping[str, Callable[[Any], Any]] = {}
    """The attributes that a user may set, each with what converts it from text."""

    def score(self, segments: Sequence[Segment], language: str) -> Sequence[float]:
        """A number for each. They are distinct, and come from all the outputs at hand."""
        raise NotImplementedError

    def configured(self, options: Mapping[str, Any]) -> Self:
        changed = copy.copy(self)
        for name, value in options.items():
            if name not in self.options:
                raise InputError(
                    "{metric} has no option “{name}”. It has: {names}.",
                    metric=self.title,
                    name=name,
                    names=", ".join(self.options) or "–",
                )
            try:
                setattr(changed, name, self.options[name](value))
            except (TypeError, ValueError):
                raise InputError(
                    "“{value}” will not do for the option {name} of {metric}.",
                    value=str(value),
                    name=name,
                    metric=self.title,
                ) from None
        return changed

    def segments(self, output: Segments) -> list[Segment]:
        block = output.block
        return [
            Segment(
                origin.line if self.reads_sources else "",
                line,
                tuple(filter(None, references)) if self.reads_references else (),
                tuple(terms) if self.reads_terms else (),
            )
            for origin, line, terms, *references in zip(
                block.origins, output.lines, block.terms, *block.given, strict=True
            )
        ]

    def checked_scores(self, segments: Sequence[Segment], language: str) -> list[float]:
        scores = list(map(float, self.score(segments, language)))
        if not all(map(math.isfinite, scores)):
            raise InputError("{metric} gave a score that is not a number.", metric=self.title)
        return scores


ScoreSource = Callable[[Batched, Sequence[Segment], str], Sequence[float]]
"""Gives a metric's score of each segment in a language, computing only what it must."""


class Remembered:
    """A `ScoreSource` that has each segment scored once, for as long as it lives."""

    def __init__(self) -> None:
        self._known: dict[str, dict[Segment, float]] = {}

    def __call__(self, metric: Batched, segments: Sequence[Segment], language: str) -> list[float]:
        known = self._known.setdefault(metric.key, {})
        if new := [segment for segment in dict.fromkeys(segments) if segment not in known]:
            known.update(zip(new, metric.checked_scores(new, language), strict=True))
        return [known[segment] for segment in segments]


@contextmanager
def needing_torch(what: str) -> Iterator[None]:
    """Around an import of `yakugo_learned`: says how to install what it lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        from yakugo.installing import install_command

        raise InputError(
            "{what} needs {module}, which is not installed. Install it with: {command}",
            what=what,
            module=error.name or "torch",
            command=install_command("baselines"),
        ) from error
