"""What an estimator says of a translation, and what training says of an estimator."""

from dataclasses import asdict, dataclass
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple, Self

from yakugo.messages import Message
from yakugo.post_edits.measuring import BAD

WORST, BEST = -3.0, 3.0
"""No translation at all gets the worst. People's standardised scores seldom pass either."""


class Word(NamedTuple):
    """`text` is `output[start:end]`. `risk` runs from 0 to 1, and a high one makes `tag` BAD."""

    text: str
    start: int
    end: int
    risk: float
    tag: str


class Estimate(NamedTuple):
    score: float
    """Higher is better. The unit is a standard deviation of people's scores, and 0 is typical."""
    words: list[Word]

    @property
    def tags(self) -> list[str]:
        return [word.tag for word in self.words]

    @property
    def bad_spans(self) -> list[tuple[int, int]]:
        """Where each run of BAD words starts and ends in the output."""
        runs = (list(run) for tag, run in groupby(self.words, lambda w: w.tag) if tag == BAD)
        return [(run[0].start, run[-1].end) for run in runs]


@dataclass(frozen=True)
class Estimates:
    """Those of one output."""

    sentences: list[Estimate]
    signature: str
    warnings: list[Message]

    @property
    def scores(self) -> list[float]:
        return [sentence.score for sentence in self.sentences]

    def to_json(self) -> dict[str, Any]:
        sentences = [
            {"score": own.score, "tags": own.tags, "words": [w._asdict() for w in own.words]}
            for own in self.sentences
        ]
        return {
            "estimate": fmean(self.scores),
            "signature": self.signature,
            "sentences": sentences,
            "warnings": list(map(str, self.warnings)),
        }


@dataclass(frozen=True)
class HeldOut:
    """Agreement with people on sources that were not trained on."""

    before: float
    after: float
    low: float
    high: float
    """The 95% interval of `after - before`."""
    count: int
    """Of sentences, or of words."""
    adopted: bool
    """If not, this half of the head stays as it was."""
    seen: bool = False
    """Whether the head already knew nearly all the sources, which makes both figures too high."""


@dataclass(frozen=True)
class Report:
    """Spearman's rho by sentence, and Matthews' coefficient by word. None without such labels."""

    sentences: HeldOut | None
    words: HeldOut | None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{part: fields and HeldOut(**fields) for part, fields in stored.items()})
