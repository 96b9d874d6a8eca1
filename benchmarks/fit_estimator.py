"""Fit the shipped estimator on MLQE-PE, rewrite its folder, and print its held-out figures.

    python -m benchmarks.fit_estimator

Run it after changing a feature, and raise `head.FORMAT`. It takes ten minutes on one core.
"""

import hashlib
from collections.abc import Sequence

import numpy as np

from benchmarks.common import data_folder
from yakugo_learned import Estimator, Example, Head, read_examples
from yakugo_learned.estimation import training, validation
from yakugo_learned.estimation.estimator import sentence_scores, word_risks
from yakugo_learned.estimation.head import SHIPPED, Use
from yakugo_learned.estimation.ridge import Floats, Linear, refit
from yakugo_learned.estimation.validation import Rows

READER = Use(
    "FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389", (15, 16, 17), 2260
)
ALIGNER = Use(
    "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b", (4, 8), 1900
)
# For each run of features: their count, and the variance that they may explain, over the noise's.
SENTENCE_PRIOR = ((1024, 0.08), (1024, 0.08), (1024, 0.08), (7, 0.016))
WORD_PRIOR = ((1024, 0.02), (768, 0.015), (2, 0.001))
FILES = {
    "rated-en-ja.csv": ("en-ja", None),
    "rated-en-zh.csv": ("en-zh", 600),
    "rated-en-de.csv": ("en-de", 600),
    "post-edits-en-de": ("en-de", 250),
}
"""Each one's pair, and how many of its first rows are used."""
CREDIT = "MLQE-PE (Fomicheva et al. 2020, and their annotators; CC0): en-ja, en-zh and en-de"


def mlqe_examples() -> list[Example]:
    """HTER agrees so little with ratings that post-edits teach only the words."""
    examples = [
        example._replace(score=None) if example.kind == "HTER" else example
        for name, (pair, count) in FILES.items()
        for example in read_examples(data_folder() / "mlqe" / name, pair=pair).examples[:count]
    ]
    return training.usable(examples)


def is_set_aside(example: Example) -> bool:
    """Three in ten of en-ja. They had no part in choosing the encoders, features or priors."""
    return example.pair == "en-ja" and hashlib.sha256(example.source.encode()).digest()[0] < 77


def untrained(prior: Sequence[tuple[int, float]], rows: Rows | None = None) -> Linear:
    freedom = np.concatenate([np.full(count, (share / count) ** 0.5) for count, share in prior])
    if rows:
        by_task = [rows.features[rows.tasks == t].var(0, np.float32) for t in np.unique(rows.tasks)]
        freedom /= np.sqrt(np.mean(by_task, axis=0))
    return Linear(np.zeros(len(freedom)), np.zeros(()), freedom)


def fitted(prior: Sequence[tuple[int, float]], rows: Rows) -> Linear:
    start = untrained(prior, rows)
    return refit(start, [validation.moments(start, rows)])


def fit(examples: Sequence[Example], encoded: Sequence[training.Encoded]) -> Head:
    sentences, words = training.rows_of(examples, encoded)
    by_sentence = fitted(SENTENCE_PRIOR, sentences)
    by_word = fitted(WORD_PRIOR, words)
    risks = word_risks(by_word(words.features), words.soundness)
    threshold = validation.threshold_for(risks, words.targets)
    seen = frozenset(training.checksum(example.source) for example in examples)
    return Head(READER, ALIGNER, by_sentence, by_word, threshold, (CREDIT,), seen)


def cell(resampled: Floats) -> str:
    return "{:.3f} ({:.2f} to {:.2f})".format(
        resampled[0], *np.quantile(resampled[1:], (0.025, 0.975))
    )


def print_row(
    name: str, head: Head, examples: Sequence[Example], encoded: Sequence[training.Encoded]
) -> None:
    sentences, words = training.rows_of(examples, encoded)
    cells = ["", "", "", ""]
    if sentences:
        scores = sentence_scores(head.sentences(sentences.features), sentences.soundness)
        cells[:2] = f"{len(scores):,}", cell(validation.spearman(scores, sentences))
    if words:
        are_bad = word_risks(head.words(words.features), words.soundness) > head.threshold
        cells[2:] = f"{len(are_bad):,}", cell(validation.matthews(are_bad, words))
    print(f"| {name} |", " | ".join(cells), "|", flush=True)


def main() -> None:
    examples = mlqe_examples()
    blank = Head(READER, ALIGNER, untrained(SENTENCE_PRIOR), untrained(WORD_PRIOR), 0.5)
    both = list(zip(examples, training.encode(examples, Estimator(blank)), strict=True))
    print("| Held out | Sentences | Spearman | Words | MCC |\n|---|--:|--:|--:|--:|")
    parts = {"en-ja, set aside": is_set_aside} | {
        f"{pair}, untrained on that pair": lambda example, pair=pair: example.pair == pair
        for pair in ("en-ja", "en-zh", "en-de")
    }
    for name, is_held in parts.items():
        head = fit(*zip(*(each for each in both if not is_held(each[0])), strict=True))
        print_row(name, head, *zip(*(each for each in both if is_held(each[0])), strict=True))
    fit(*zip(*both, strict=True)).save(SHIPPED)


if __name__ == "__main__":
    main()
