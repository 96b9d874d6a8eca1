"""How many of the Kyoto corpus's term pairs `yakugo terms propose` recovers, and how fast.

    python -m benchmarks.term_proposals dev|test

The glossary, from which the pairs were made, is used only to time `yakugo terms lookup`.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.common import data_folder
from yakugo.formats.files import read_lines
from yakugo.formats.term_files import TermPair
from yakugo.termlists.glossary import read_glossary
from yakugo.termlists.pairs import Span, overlap
from yakugo.termlists.tagging import tag

KYOTO = data_folder() / "kyoto"
TRAINING = KYOTO / "train.ja-en.tsv.xz"
LANGUAGES = ("ja", "en")
WITHOUT_THOT = [
    sys.executable,
    "-c",
    "import sys; sys.modules['thot'] = None; from yakugo_platform.cli import main; main()",
]


def read_split(split: str) -> tuple[list[str], list[str], list[list[TermPair]]]:
    folder = KYOTO / split / "ja-en"
    pairs = [json.loads(line) for line in read_lines(folder / "term-pairs.jsonl")]
    return read_lines(folder / "source.txt"), read_lines(folder / "reference.txt"), pairs


class Ruler:
    """Measures in tokens: MeCab's in Japanese; in English, words and punctuation marks."""

    def __init__(self, sentence: str, language: str) -> None:
        self._sentence = sentence
        if language == "ja":
            self._tokens = [(token.start, token.end) for token in tag(sentence, language)]
        else:
            self._tokens = [found.span() for found in re.finditer(r"\w+(?:[-']\w+)*|\S", sentence)]

    def places(self, term: str) -> list[Span]:
        return [found.span() for found in re.finditer(re.escape(term), self._sentence)]

    def is_near(self, span: Span, term: str) -> bool:
        """Whether the span overlaps the term, and differs by at most one token at each end."""
        return any(
            overlap(span, place)
            and all(
                abs(a - b) <= 1 for a, b in zip(self._ends(span), self._ends(place), strict=True)
            )
            for place in self.places(term)
        )

    def _ends(self, span: Span) -> tuple[int, int]:
        covered = [index for index, token in enumerate(self._tokens) if overlap(token, span)]
        return covered[0], covered[-1]


def recall(split: str, proposals: Sequence[Sequence[dict]]) -> str:
    """Each proposal may recover one pair only."""
    near = exact = total = 0
    for source, reference, pairs, terms in zip(*read_split(split), proposals, strict=True):
        japanese, english = Ruler(source, "ja"), Ruler(reference, "en")
        unused = list(terms)
        for pair in pairs:
            total += 1
            exact += any((t["source"], t["target"]) == (pair["ja"], pair["en"]) for t in terms)
            for term in unused:
                if japanese.is_near(term["source_span"], pair["ja"]) and english.is_near(
                    term["target_span"], pair["en"]
                ):
                    near += 1
                    unused.remove(term)
                    break
    average = sum(map(len, proposals)) / len(proposals)
    return f"{near / total:.1%} recovered, {exact / total:.1%} exactly, {average:.2f} a sentence"


def measure_proposals(split: str, label: str, *options: str | Path, aligns: bool = True) -> None:
    folder = KYOTO / split / "ja-en"
    command = [Path(sys.executable).with_name("yakugo")] if aligns else WITHOUT_THOT
    command = [*command, "terms", "propose", "--pair", "ja-en"]
    command += ["--src", folder / "source.txt", "--ref", folder / "reference.txt"]
    start = time.perf_counter()
    output = subprocess.check_output([*command, "--format", "json", *options])
    print(f"{label}: {time.perf_counter() - start:.0f} s")
    proposals = json.loads(output)
    print(f"  all proposals: {recall(split, proposals)}")
    for least in 0.2, 0.5:
        confident = [[term for term in terms if term["confidence"] >= least] for terms in proposals]
        print(f"  confidence from {least}: {recall(split, confident)}")


def measure_glossary() -> None:
    dev, test = read_split("dev"), read_split("test")
    start = time.perf_counter()
    glossary = read_glossary(KYOTO / "glossary.csv", LANGUAGES)
    read = time.perf_counter()
    lists = glossary.match_all(dev[0] + test[0], dev[1] + test[1])
    print(f"Reading {len(glossary)} glossary entries: {read - start:.2f} s")
    print(f"Applying them to {len(lists)} sentences: {time.perf_counter() - read:.2f} s")


if __name__ == "__main__":
    if sys.argv[1:] not in (["dev"], ["test"]):
        sys.exit(__doc__)
    measure_glossary()
    measure_proposals(sys.argv[1], "Without training text")
    measure_proposals(sys.argv[1], "With training text", "--train", TRAINING)
    measure_proposals(sys.argv[1], "Without either that or Thot", aligns=False)
    measure_proposals(sys.argv[1], "With it, without Thot", "--train", TRAINING, aligns=False)
