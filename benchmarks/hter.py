"""HTER with its tags against sacreBLEU's TER, which must give the same rates.

python -m benchmarks.hter [small]

MLQE-PE's post-edits are real. For paragraphs, one WMT24 system's output stands in for the post-edit
of another's, which is a heavier edit than a person makes.
"""

import sys
import time
from collections.abc import Callable

from sacrebleu.metrics import BLEU, TER

from benchmarks.common import data_folder, fastest_runs, print_ratio
from yakugo.formats.files import read_lines
from yakugo.post_edits.system import hter

TARGET = 2


def timed(action: Callable[[], list[float]]) -> tuple[list[float], float]:
    start = time.process_time()
    return action(), time.process_time() - start


def compare(what: str, outputs: list[str], edited: list[str], lang: str, tokenize: str) -> bool:
    split, ter = BLEU(tokenize=tokenize).tokenizer, TER()
    hter(outputs[:1], edited[:1], lang, tokenize=tokenize)  # So that neither loads a dictionary.

    def with_tags() -> list[float]:
        result = hter(outputs, edited, lang, tokenize=tokenize).to_json()
        return [sentence["hter"] for sentence in result["sentences"]]

    def theirs() -> list[float]:
        pairs = zip(outputs, edited, strict=True)
        return [min(ter.sentence_score(split(a), [split(b)]).score / 100, 1) for a, b in pairs]

    (rates, ours), (expected, peers) = timed(with_tags), timed(theirs)
    if differing := sum(abs(a - b) > 1e-9 for a, b in zip(rates, expected, strict=True)):
        sys.exit(f"{what}: {differing} rates differ from sacreBLEU's.")
    return print_ratio(f"{what} ({len(rates):,}), processor time", ours, peers, TARGET)


def main() -> None:
    is_small, folder = sys.argv[1:] == ["small"], data_folder() / "mlqe/post-edits-en-de"
    output, edited = folder / "output.txt", folder / "edited.txt"
    systems = sorted((data_folder() / "wmt24/en-ja/systems").iterdir())[:2]
    paragraphs = (read_lines(path)[1 :: 40 if is_small else 4] for path in systems)
    reached = [
        compare("German sentences", read_lines(output), read_lines(edited), "de", "none"),
        compare("Japanese paragraphs", *paragraphs, "ja", "ja-mecab"),
    ]
    commands = [
        ["yakugo", "hter", output, "--edited", edited, "--lang", "de", "--tokenize", "none"],
        ["sacrebleu", edited, "-i", output, "-m", "ter", "--sentence-level"],
    ]
    ours, theirs = fastest_runs(commands, 1 if is_small else 5)
    reached.append(print_ratio("German, whole commands", ours.seconds, theirs.seconds, TARGET))
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
