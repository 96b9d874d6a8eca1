"""Fit the weights of the term proposer's signals on kyoto/dev, and rewrite its two weight files.

    python -m benchmarks.fit_term_weights

Run it after changing a signal. No signal names a term, so no term is learned.
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks.term_proposals import LANGUAGES, TRAINING, Ruler, read_split
from yakugo.formats.term_files import TermPair
from yakugo.parallel_text import read_parallel
from yakugo.termlists.candidates import Sentence, analyse
from yakugo.termlists.evidence import Evidence
from yakugo.termlists.pairs import overlap
from yakugo.termlists.proposals import WEIGHTS

# The lists hold only terms that a glossary has. So a pairing that leaves them alone, or that is a
# longer compound around one, may well be right, and counts this little as a wrong example.
UNKNOWN = 0.05
PENALTY = 3
# Scientific terms, unlike most in this corpus, are neither names nor capitalised.
NAME_SIGNALS = re.compile("name|capitals")
# The glossary often has only part of a compound, where an editor wants all of it. These are added
# to the fitted weights, and cost about a point of recall.
WHOLE_COMPOUNDS = {
    "after_noun_left": -0.5,
    "before_noun_left": -0.5,
    "after_noun_right": -0.5,
    "before_noun_right": -0.5,
    "after_modifier_right": -0.25,
    "bias": 0.25,
}

Examples = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Signals by row, whether each row is right, and how much each counts."""


def compare(sentence: Sentence, term: str) -> np.ndarray:
    """Rows that say which candidates are the term, which touch it, and which are around it."""
    term = re.sub(r"(?i)^(the|an?) ", "", term)
    places = Ruler(sentence.text, sentence.language).places(term)
    return np.array(
        [
            (
                span in places,
                any(overlap(span, place) for place in places),
                any(span != p and span[0] <= p[0] and p[1] <= span[1] for p in places),
            )
            for span in map(sentence.span, sentence.candidates)
        ]
    ).T


def examples(evidence: Evidence, answers: Sequence[Sequence[TermPair]]) -> Iterator[Examples]:
    for index, pairs in enumerate(answers):
        left, right = evidence.left[index], evidence.right[index]
        is_right, touches, surrounds = np.zeros(
            (3, len(left.candidates), len(right.candidates)), bool
        )
        for pair in pairs:
            rows, columns = compare(left, pair["ja"])[..., None], compare(right, pair["en"])
            is_right |= rows[0] & columns[0]
            touches |= rows[1] | columns[1]
            surrounds |= rows[2] & columns[2]
        counts = np.where(is_right | (touches & ~surrounds), 1, UNKNOWN)
        signals = np.stack(np.broadcast_arrays(*evidence.signals(index).values()), -1)
        yield signals.reshape(counts.size, -1).astype(np.float32), is_right.ravel(), counts.ravel()


def logistic_regression(parts: Sequence[Examples]) -> np.ndarray:
    """By Newton's method, with a squared penalty."""
    weights = np.zeros(parts[0][0].shape[1])
    for _ in range(14):
        gradient, curvature = PENALTY * weights, PENALTY * np.eye(len(weights))
        for signals, is_right, counts in parts:
            chances = expit(signals @ weights)
            gradient += signals.T @ (counts * (chances - is_right))
            curvature += (signals.T * (counts * chances * (1 - chances))) @ signals
        weights -= np.linalg.solve(curvature, gradient)
    return weights


def gather(is_aligned: bool) -> tuple[list[Evidence], Sequence[list[TermPair]]]:
    """The evidence without the training text and with it, and the right answers."""
    analysed = (
        (analyse(source, "ja"), analyse(reference, "en"), pairs)
        for source, reference, pairs in zip(*read_split("dev"), strict=True)
    )
    usable = [row for row in analysed if row[0].candidates and row[1].candidates]
    left, right, answers = zip(*usable, strict=True)
    texts = (), read_parallel([TRAINING], LANGUAGES)
    return [Evidence(left, right, text, lambda share: None, is_aligned) for text in texts], answers


def fit(evidences: Sequence[Evidence], answers: Sequence[Sequence[TermPair]]) -> dict[str, float]:
    names = list(evidences[0].signals(0))
    parts = [part for evidence in evidences for part in examples(evidence, answers)]
    nameless = np.array([not NAME_SIGNALS.search(name) for name in names])
    parts += [(signals * nameless, is_right, counts / 2) for signals, is_right, counts in parts]
    weights = logistic_regression(parts) + [WHOLE_COMPOUNDS.get(name, 0) for name in names]
    return dict(zip(names, weights.round(2).tolist(), strict=True))


if __name__ == "__main__":
    for is_aligned, file in WEIGHTS.items():
        Path(str(file)).write_text(json.dumps(fit(*gather(is_aligned)), indent=2) + "\n", "utf-8")
