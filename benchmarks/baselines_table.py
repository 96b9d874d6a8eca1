"""Every baseline on the Kyoto test set, both ways, in one run. Prints Markdown tables.

python -m benchmarks.baselines_table [--split dev] [--model DIR]

It uses one thread and counts CPU time, so other work on the machine matters little.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

import yakugo
from benchmarks.common import data_folder
from yakugo.formats.files import read_lines
from yakugo.formats.term_files import read_terms
from yakugo.metrics.scorer import Scorer
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.editing import Policy, repair
from yakugo_baselines.finishing import append_missing
from yakugo_baselines.model import folder
from yakugo_baselines.systems import DEFAULT_BEAM
from yakugo_baselines.translator import Translator

METRICS = {
    "bleu": "BLEU",
    "exact_match": "Exact match",
    "term_recall": "Term recall",
    "exact_bleu": "Exact+BLEU",
}
GRID_BEAM = 2
"""Grid search has a beam for each bank, so even this gives it the most hypotheses."""
COMPARISONS = [
    ("`dba`", "`append`"),
    (f"`gbs --beam {GRID_BEAM}`", "`dba`"),
    ("`leca`", "`plain`"),
    ("`leca+edit`", "`leca`, missing terms pasted"),
    ("`leca+dba`", "`append`"),
    ("`leca+dba`", "`dba`"),
    ("`leca+dba`", f"`gbs --beam {GRID_BEAM}`"),
    ("`leca+dba`", "`leca+edit`"),
    ("`inline+dba`", "`leca+dba`"),
]


class Run(NamedTuple):
    outputs: list[str]
    seconds: float

    def then(self, step: Callable[[list[str]], list[str]]) -> "Run":
        started = time.process_time()
        return Run(step(self.outputs), self.seconds + time.process_time() - started)


class Direction:
    def __init__(self, pair: str, split: str, model: Path, sentences: int | None) -> None:
        files = data_folder() / "kyoto" / split / pair
        self.translator = Translator(pair, [model], device="cpu")
        self.editor = folder.load(model / folder.EDITOR)
        target, sources = self.translator.languages[1], read_lines(files / "source.txt")
        terms, _ = read_terms(files / "terms.dic", target, len(sources))
        _, pairs = read_terms(files / "term-pairs.jsonl", target, len(sources))
        self.sources, self.terms = sources[:sentences], terms[:sentences]
        self.pairs = (pairs or [])[:sentences]
        self.references = read_lines(files / "reference.txt")[:sentences]
        self.scorer = Scorer([self.references], self.terms, target)
        self.outputs: dict[str, list[str]] = {}

    def report(self, compare_starts: bool) -> Iterator[str]:
        """A system that repairs another's output starts from that run, and adds its own time."""
        yield table_row(["System", *METRICS.values(), "Sentences a second"])
        yield table_row(["---"] + ["---:"] * (len(METRICS) + 1))
        yield self.row("`plain`", plain := self.search("plain"))
        yield self.row("`append`", plain.then(self.paste))
        yield self.row("`dba`", self.search("dba"))
        yield self.row(f"`gbs --beam {GRID_BEAM}`", self.search("gbs", GRID_BEAM))
        yield self.row("`leca`", leca := self.search("leca"))
        yield self.row("`leca`, missing terms pasted", leca.then(self.paste))
        yield self.row("`leca+edit`", edited := leca.then(self.edit))
        if compare_starts:
            from_terms = partial(self.edit, policy=Policy("terms", rounds=4))
            yield self.row("`leca+edit`, from the terms alone", leca.then(from_terms))
        for system in ("leca+dba", "inline", "inline+dba"):
            yield self.row(f"`{system}`", self.search(system))

        failed = (~self.scorer.statistics(leca.outputs).passed).nonzero()[0].tolist()
        editing, again = edited.seconds - leca.seconds, self.search("leca+dba", only=failed).seconds
        yield (
            f"\n`leca` misses a term in {len(failed)} sentences. Editing them takes "
            f"{editing:.1f} s: {editing / again:.2f} of the {again:.1f} s that `leca+dba` takes "
            "on them.\n"
        )
        yield from self.significance()

    def significance(self) -> Iterator[str]:
        """What `yakugo score --significance` gives for these outputs."""
        language = self.translator.languages[1]
        report = yakugo.score(
            self.outputs, [self.references], self.terms, language, significance=True
        )
        tests = [test for test in report.to_json()["pairs"] if test["metric"] == "exact_bleu"]
        yield table_row(["System", "Against", "Exact+BLEU", "p"])
        yield table_row(["---", "---", "---:", "---:"])
        for first, second in COMPARISONS:
            [test] = [test for test in tests if {test["a"], test["b"]} == {first, second}]
            lead = test["difference"] if test["a"] == first else -test["difference"]
            yield table_row([first, second, f"{lead:+.2f}", f"{test['p']:.3f}"])

    def search(self, system: str, beam: int = DEFAULT_BEAM, only: Sequence[int] = ()) -> Run:
        sources, terms, pairs = (
            [column[index] for index in only or range(len(column))]
            for column in (self.sources, self.terms, self.pairs)
        )
        translate = partial(self.translator.translate, system=system, pairs=pairs, beam=beam)
        return Run(sources, 0).then(lambda sources: translate(sources, terms).outputs)

    def paste(self, drafts: list[str]) -> list[str]:
        return list(map(partial(append_missing, rule=self.scorer.rule), drafts, self.terms))

    def edit(self, drafts: list[str], policy: Policy | None = None) -> list[str]:
        languages = self.translator.languages
        return repair(self.editor, self.sources, drafts, self.terms, languages, policy=policy)

    def row(self, name: str, run: Run) -> str:
        self.outputs[name] = run.outputs
        statistics = self.scorer.statistics(run.outputs)
        scores = [f"{statistics.score(metric):.2f}" for metric in METRICS]
        return table_row([name, *scores, f"{len(run.outputs) / run.seconds:.0f}"])


def table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    parser.add_argument("--model", type=Path, help="a model folder; by default the bundled one")
    parser.add_argument("--sentences", type=int, help="only the first so many")
    options = parser.parse_args()
    torch.set_num_threads(1)
    model = options.model or BUNDLED_MODEL
    for pair in ("ja-en", "en-ja"):
        print(f"\n### {pair}\n")
        direction = Direction(pair, options.split, model, options.sentences)
        for line in direction.report(compare_starts=options.split == "dev"):
            print(line, flush=True)


if __name__ == "__main__":
    main()
