"""BERTScore of every system of a WMT21 track, beside the `bert-score` package, in processor time.

python -m benchmarks.bertscore [--track ja-en] [--model NAME --layer N]

The package is used as its documentation advises for many calls: one `BERTScorer`, called once for
each system. Both sides load their model within the time, and ours also computes its usual metrics.
"""

import argparse
import sys
import time

import numpy as np
from bert_score import BERTScorer

import yakugo
from benchmarks.common import data_folder, print_ratio
from yakugo.metrics.definitions.bertscore import BertScore


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--track", default="ja-en", choices=["ja-en", "en-ja"])
    parser.add_argument("--model", default=BertScore.model)
    parser.add_argument("--layer", default=BertScore.layer, type=int)
    track, model, layer = vars(parser.parse_args()).values()
    folder = data_folder() / "wmt21" / track
    BERTScorer(model, 0)  # Neither side is to pay for the download, or for importing the model.

    marks = [time.process_time()]
    report = yakugo.score(
        sorted(folder.glob("systems/*")),
        folder / "reference.txt",
        None,
        track[-2:],
        metrics=["bertscore"],
        metric_options={"bertscore": {"model": model, "layer": layer}},
    )
    marks.append(time.process_time())
    scorer = BERTScorer(model, layer)
    references = (folder / "reference.txt").read_text("utf-8").removesuffix("\n").split("\n")
    # With transformers 5, the package fails on an empty line.
    scorer._tokenizer.build_inputs_with_special_tokens = lambda _: scorer._tokenizer.encode("")
    theirs = [scorer.score(system.lines, references)[2].numpy() for system in report.systems]
    marks.append(time.process_time())

    ours = [system.statistics.sentence_scores("bertscore") for system in report.systems]
    gap = np.abs(np.subtract(ours, theirs)).max()
    print(f"{track}, {len(ours)} systems, {model}, layer {layer}: the largest gap is {gap:.1e}")
    if not print_ratio("BERTScore", *np.diff(marks), target=3) or gap > 1e-4:
        sys.exit(1)


if __name__ == "__main__":
    main()
