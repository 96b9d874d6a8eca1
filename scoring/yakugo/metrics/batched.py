"""Metrics that a model or another program computes, for many segments at once."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import numpy as np

from yakugo.messages import InputError
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Segments
from yakugo.metrics.metric import Metric

Options = Mapping[str, Callable[[Any], Any]]
LARGEST = 1e15
"""Some programs print the largest float in place of infinity, and a sum of those overflows."""


def finite(value: Any) -> float:
    if not abs(number := float(value)) < LARGEST:
        raise ValueError(value)
    return number


def _factor(value: Any) -> float:
    if not (number := finite(value)):
        raise ValueError(value)
    return number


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
    scale = 1.0
    """Multiplies every score, and `worst`: 100 makes percentages, and -1 turns errors round."""
    reads_references = True
    reads_terms = False
    options: Options = {}
    """The attributes that a user may set besides `scale`, each with what converts it from text."""

    def score(self, segments: Sequence[Segment], language: str) -> Sequence[float]:
        """A number for each. They are distinct, and come from all the outputs at hand."""
        raise NotImplementedError

    def configured(self, options: Mapping[str, Any]) -> Self:
        changed, known = copy.copy(self), {**self.options, "scale": _factor}
        for name, value in options.items():
            if name not in known:
                raise InputError(
                    "{metric} has no option “{name}”. It has: {names}.",
                    metric=self.title,
                    name=name,
                    names=", ".join(known),
                )
            try:
                setattr(changed, name, known[name](value))
            except (TypeError, ValueError):
                raise InputError(
                    "“{value}” will not do for the option {name} of {metric}.",
                    value=str(value),
                    name=name,
                    metric=self.title,
                ) from None
        return changed

    @property
    def floor(self) -> float:
        return self.scale * (self.worst or 0) + 0

    def keep(self, output: Segments, measured: Rows) -> None:
        super().keep(output, self.scale * np.asarray(measured, float))

    def segments(self, output: Iterable[Segments]) -> list[Segment]:
        return [
            Segment(
                origin.line if self.reads_sources else "",
                line,
                tuple(filter(None, references)) if self.reads_references else (),
                tuple(terms) if self.reads_terms else (),
            )
            for each in output
            for origin, line, terms, *references in zip(
                each.block.origins, each.lines, each.block.terms, *each.block.given, strict=True
            )
        ]

    def checked_scores(self, segments: Sequence[Segment], language: str) -> list[float]:
        scores = list(map(float, self.score(segments, language)))
        if not all(map(math.isfinite, scores)):
            raise InputError("{metric} gave a score that is not a number.", metric=self.title)
        return scores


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
