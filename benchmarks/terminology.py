"""Time WMT25's terminology task beside sacreBLEU, and term coverage beside chrF++.

Run: python -m benchmarks.terminology [sentences] [documents] [nested]
"""

import json
import lzma
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.common import data_folder, fastest, fastest_runs, print_ratio
from yakugo import Scorer

NESTED = 200


def beside_sacrebleu(
    what: str, reference: Path, outputs: Sequence[Path], language: str, preset: str, target: float
) -> bool:
    """Yakugo reads the task's files and tests every pair. sacreBLEU gets plain text, and tests
    each output against the first, on BLEU and chrF++ alone.
    """
    ours = ["yakugo", "score", *outputs, "--ref", reference, "--lang", language, "--preset", preset]
    with tempfile.TemporaryDirectory() as folder:
        plain, *systems = (as_text(path, language, Path(folder)) for path in [reference, *outputs])
        metrics = ["-m", "bleu", "chrf", "--chrf-word-order", "2", "--paired-bs", "-f", "text"]
        theirs = ["sacrebleu", plain, "-l", f"en-{language}", *metrics, "-i", *systems]
        [yakugo] = fastest_runs([[*ours, "--significance"]], rounds=3)
        [peer] = fastest_runs([theirs], rounds=1)
    return print_ratio(f"{what}, {len(outputs)} outputs", yakugo.seconds, peer.seconds, target)


def as_text(path: Path, language: str, folder: Path) -> Path:
    records = map(json.loads, path.read_bytes().splitlines())
    lines = (" ".join(record[language].split()) + "\n" for record in records)
    (copy := folder / f"{path.stem}.txt").write_text("".join(lines), "utf-8")
    return copy


def sentences() -> Iterator[bool]:
    for language in ("de", "ru"):
        track = data_folder() / "wmt25" / f"en-{language}"
        outputs = sorted(track.glob("*/*.jsonl"))
        yield beside_sacrebleu(track.name, track / "reference.jsonl", outputs, language, "wmt25", 8)


def documents() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        for packed in (data_folder() / "wmt25" / "documents-en-zh").rglob("*.xz"):
            (Path(name) / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        reference = Path(name) / "reference.jsonl"
        outputs = sorted(set(Path(name).iterdir()) - {reference})
        yield beside_sacrebleu("documents", reference, outputs, "zh", "wmt25-documents", 5)


def nested() -> Iterator[bool]:
    """Each paragraph is scored as it is, and with every seventh word lost."""
    words = [f"w{number}" for number in range(NESTED)]
    kinds = {
        "pairs": [t for word in words[: NESTED // 2] for t in (word, f"{word} shaft")],
        "one head": ["drive", *(f"drive {word}" for word in words[1:])],
        "chains of 10": [" ".join(words[n - n % 10 : n + 1]) for n in range(NESTED)],
        "one chain": [" ".join(words[: n + 1]) for n in range(NESTED)],
    }
    for kind, terms in kinds.items():
        reference = " and the ".join(random.Random(0).sample(terms, len(terms)))
        scorer = Scorer([[reference]], [terms], "en", metrics=["chrf++", "term_coverage"])
        damaged = " ".join(word for n, word in enumerate(reference.split()) if n % 7)
        for state, line in (("whole", reference), ("damaged", damaged)):
            ours, chrf = (seconds(scorer, line, key) for key in ("term_coverage", "chrf++"))
            what = f"{NESTED} nested terms ({kind}, {state}), 100 times, against chrF++"
            yield print_ratio(what, 100 * ours, 100 * chrf, target=1)


def seconds(scorer: Scorer, line: str, metric: str) -> float:
    return fastest(lambda: scorer.statistics([line], [metric]), rounds=10)


PARTS = {"sentences": sentences, "documents": documents, "nested": nested}


def main() -> None:
    reached = [result for name in sys.argv[1:] or PARTS for result in PARTS[name]()]
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
