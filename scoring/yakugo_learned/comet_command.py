"""COMET as a command for Yakugo. It needs `unbabel-comet`, and nothing of Yakugo."""

import argparse
import json
import os
import sys
from pathlib import Path
from statistics import fmean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name on the model hub, a model's folder, or a checkpoint")
    parser.add_argument("--no-reference", action="store_true", help="for one that can do without")
    parser.add_argument("--batch-size", type=int, default=16)
    options = parser.parse_args()
    segments = [json.loads(line) for line in sys.stdin.buffer]
    if not any(segment["source"] for segment in segments):
        sys.exit("COMET needs the source. Give it with --src.")
    # Only scores may reach standard output, whatever COMET and its libraries print.
    with os.fdopen(os.dup(1), "w") as scores:
        os.dup2(2, 1)
        scores.writelines(f"{score!r}\n" for score in score_segments(segments, options))


def score_segments(segments: list, options: argparse.Namespace) -> list:
    """With several references, the mean of the scores against each."""
    import comet
    import torch

    path = Path(options.model).expanduser()
    path = path / "checkpoints/model.ckpt" if path.is_dir() else path
    model = comet.load_from_checkpoint(
        path if path.exists() else comet.download_model(options.model)
    )
    if options.no_reference and model.requires_references():
        sys.exit("This model needs a reference.")
    uses_references = model.requires_references() or (
        "ref" in model.hparams.get("input_segments", ()) and not options.no_reference
    )
    groups: list = [
        [{"ref": reference} for reference in segment["references"] or [""]]
        if uses_references
        else [{}]
        for segment in segments
    ]
    samples = [
        {"src": segment["source"], "mt": segment["output"], **reference}
        for segment, group in zip(segments, groups)  # noqa: B905 (COMET runs on Python 3.8)
        for reference in group
    ]
    gpus = int(torch.cuda.is_available())
    scores = iter(model.predict(samples, options.batch_size, gpus, progress_bar=False).scores)
    return [fmean(next(scores) for _ in group) for group in groups]


if __name__ == "__main__":
    main()
