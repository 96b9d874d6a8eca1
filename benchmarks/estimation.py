"""The shipped estimator on data that it was not fitted on: its agreement, and gross failures.

python -m benchmarks.estimation [agreement] [failures]
"""

import sys
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.common import data_folder
from benchmarks.fit_estimator import print_row
from yakugo_learned import Estimator, Example, read_examples
from yakugo_learned.estimation import training


def rated(folder: str, ratings: str, count: int, **more: Path) -> list[Example]:
    home = data_folder() / folder
    texts = {"source": home / "source.txt", "outputs": sorted(home.glob("systems/*"))}
    found = read_examples(*sorted(home.glob(ratings)), pair=home.name, **texts, **more)
    return Random(0).sample(found.examples, count)


def agreement() -> None:
    estimator, documents = Estimator(), data_folder() / "wmt24/en-ja/documents.tsv"
    samples = {
        "WMT24 en-ja, ESA": rated("wmt24/en-ja", "ratings/*", 200, documents=documents),
        "WMT21 ja-en, crowd": rated("wmt21/ja-en", "ratings.csv", 300),
    }
    print("| Sample | Sentences | Spearman | Words | MCC |\n|---|--:|--:|--:|--:|")
    for name, examples in samples.items():
        print_row(name, estimator.head, examples, training.encode(examples, estimator))


def news(count: int) -> tuple[list[str], list[str]]:
    home = data_folder() / "wmt21/en-ja"
    texts = (
        (home / name).read_text("utf-8").split("\n") for name in ("source.txt", "reference.txt")
    )
    return tuple(lines[: 1000 : 1000 // count] for lines in texts)


def failures() -> None:
    estimator, (sources, references) = Estimator(), news(20)
    outputs = {
        "The reference": references,
        "Its first half": [line[: len(line) // 2] for line in references],
        "Its first half, four times": [line[: len(line) // 2] * 4 for line in references],
        "Another line's reference": references[1:] + references[:1],
        "The source": sources,
    }
    print("| Output | Mean score | Below the reference | BAD words |\n|---|--:|--:|--:|")
    whole = None
    for name, lines in outputs.items():
        found = estimator.estimate(sources, lines, "en-ja")
        scores = np.array([each.score for each in found])
        whole = scores if whole is None else whole
        bad = np.mean([tag == "BAD" for each in found for tag in each.tags])
        print(f"| {name} | {scores.mean():.2f} | {(scores < whole).mean():.0%} | {bad:.0%} |")


if __name__ == "__main__":
    for part in (agreement, failures):
        if part.__name__ in (sys.argv[1:] or part.__name__):
            part()
