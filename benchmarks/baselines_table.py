"""Every baseline on the Kyoto test set, both ways, in one run. Prints Markdown tables.

python benchmarks/baselines_table.py [--split dev] [--model DIR] [--threads N]
"""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import torch

from yakugo.files import read_lines
from yakugo.scorer import Scorer
from yakugo.term_files import read_terms
from yakugo_baselines.adapters.loading import choose_device
from yakugo_baselines.editor.editing import Policy, repair
from yakugo_baselines.finishing import append_missing
from yakugo_baselines.model import folder
from yakugo_baselines.systems import SYSTEMS
from yakugo_baselines.translator import Translator

KYOTO = Path(os.environ.get("YAKUGO_TEST_DATA", "../shared/data")) / "kyoto"
METRICS = {
    "bleu": "BLEU",
    "exact_match": "Exact match",
    "term_recall": "Term recall",
    "exact_bleu": "Exact+BLEU",
}


class Direction:
    def __init__(self, pair: str, split: str, model: Path, sentences: int | None) -> None:
        files, self.pair, self.model = KYOTO / split / pair, pair, model
        self.translator = Translator(pair, [model])
        target = self.translator.languages[1]
        sources = read_lines(files / "source.txt")
        terms, _ = read_terms(files / "terms.dic", target, len(sources))
        _, pairs = read_terms(files / "term-pairs.jsonl", target, len(sources))
        self.sources, self.terms = sources[:sentences], terms[:sentences]
        self.pairs = (pairs or [])[:sentences]
        self.scorer = Scorer([read_lines(files / "reference.txt")[:sentences]], self.terms, target)

    def rows(self, systems: Sequence[str]) -> Iterator[str]:
        self.translator.translate(self.sources[:20], self.terms[:20], "leca+edit")  # Warms up.
        for system in systems:
            result = self.translator.translate(self.sources, self.terms, system, pairs=self.pairs)
            yield self.row(f"`{system}`", result.outputs, result.seconds)
            if system == "leca":
                self.drafts = result.outputs
                paste = partial(append_missing, rule=self.scorer.rule)
                pasted = list(map(paste, self.drafts, self.terms))
                yield self.row("`leca`, missing terms pasted", pasted, result.seconds)
            if system == "inline":
                replacing = Translator(self.pair, [self.model], inline="replace")
                result = replacing.translate(self.sources, self.terms, system, pairs=self.pairs)
                yield self.row("`inline --inline replace`", result.outputs, result.seconds)

    def row(self, name: str, outputs: list[str], seconds: float) -> str:
        statistics = self.scorer.statistics(outputs)
        scores = [f"{statistics.score(metric):.2f}" for metric in METRICS]
        return table_row([name, *scores, f"{len(outputs) / seconds:.0f}"])

    def editing(self) -> str:
        """Two ways to mend the drafts that miss a term: edit them, or search again with DBA."""
        failed = (~self.scorer.statistics(self.drafts).passed).nonzero()[0]
        sources, drafts, terms = (
            [column[i] for i in failed] for column in (self.sources, self.drafts, self.terms)
        )
        editor = folder.load(self.model / folder.EDITOR, choose_device(None))
        languages = self.translator.languages
        started = time.perf_counter()
        repair(editor, sources, drafts, terms, languages)
        edited = time.perf_counter() - started
        searched = self.translator.translate(sources, terms, "leca+dba").seconds
        bare = repair(
            editor, self.sources, self.drafts, self.terms, languages, policy=Policy("terms", 4)
        )
        return (
            f"`leca` misses a term in {len(failed)} sentences. Editing them takes {edited:.2f} s, "
            f"{edited / searched:.2f} of the {searched:.2f} s that `leca+dba` takes on them. "
            "Editing from the terms alone gives Exact+BLEU "
            f"{self.scorer.statistics(bare).score('exact_bleu'):.2f}."
        )


def table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    parser.add_argument("--model", type=Path, help="a model folder; by default the bundled one")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--pairs", nargs="+", default=["ja-en", "en-ja"])
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--sentences", type=int, help="only the first so many")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    model = options.model or folder.bundled_model()
    for pair in options.pairs:
        direction = Direction(pair, options.split, model, options.sentences)
        print(f"### {pair}\n\n{table_row(['System', *METRICS.values(), 'Sentences a second'])}")
        print(table_row(["---"] + ["---:"] * (len(METRICS) + 1)))
        for row in direction.rows(options.systems):
            print(row, flush=True)
        if "leca" in options.systems:
            print(f"\n{direction.editing()}\n", flush=True)


if __name__ == "__main__":
    main()
