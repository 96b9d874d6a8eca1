"""Whether the post-editor learns from people's post-edits, on MLQE-PE's English-German.

python -m benchmarks.post_editor [STEPS]

A tiny model is trained on MLQE's sources and outputs. Two post-editors for it then get the same
steps and the same sentences: one only damages them, and one also has 800 post-edits. Both mend the
other 200 outputs, each of which must take in the longest word that its editor brought in.
"""

import csv
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

import torch

from benchmarks.common import data_folder, run
from yakugo.post_edits.measuring import tokenizer_for
from yakugo.post_edits.system import hter
from yakugo.ratings.reading import read_ratings
from yakugo.ratings.writing_post_edits import write_post_edits
from yakugo_baselines.editing import Policy, repair
from yakugo_baselines.model import folder
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.imitation import Imitation
from yakugo_baselines.training.pairs import Pairs
from yakugo_baselines.training.post_edits import Mended, instructive, new_words, read_post_edits
from yakugo_baselines.training.presets import PRESETS

LANGUAGES = ("en", "de")
TAUGHT, VALIDATED = 800, 40


def write_files(place: Path, post_edits: list[Mended]) -> None:
    with (data_folder() / "mlqe/rated-en-de.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    sides = (tokenizer_for("en")([row[side] for row in rows]) for side in ("source", "output"))
    taken = {each.source.replace(" ", "") for each in post_edits}
    pairs = [
        (" ".join(a), " ".join(b)) for a, b in zip(*sides, strict=True) if "".join(a) not in taken
    ]
    dev, pairs = pairs[:VALIDATED], pairs[VALIDATED:]
    pairs += [(each.source, each.edited) for each in post_edits[:TAUGHT]]
    for name, some in (("train.tsv", pairs), ("dev.tsv", dev)):
        (place / name).write_text("".join(f"{a}\t{b}\n" for a, b in some), "utf-8")


def measure(place: Path, unseen: list[Mended], dev: Corpus) -> str:
    editor = folder.load(place / folder.EDITOR, torch.device("cpu"))
    preset = PRESETS["tiny"].for_editor()
    unseen = instructive(unseen, dev, editor.vocabulary, preset.longest)
    imitation, random = Imitation(editor, Pairs(dev, None, False), preset), Random(0)
    examples = [imitation.example(0, each, random) for each in unseen * 3]
    with torch.inference_mode():
        loss, pieces = imitation.loss(list(filter(None, examples)))
    terms = [
        [max((each.edited[a:b] for a, b in new_words(each, "de")), key=len)] for each in unseen
    ]
    sources, drafts, edited = map(list, zip(*unseen, strict=True))
    mended = (
        repair(editor, sources, drafts, terms, LANGUAGES, policy=policy)
        for policy in (Policy(sure_to_leave=0), Policy())
    )
    rates = (hter(each, edited, "de", tokenize="none").hter for each in (drafts, *mended))
    return " | ".join([str(len(unseen)), *(f"{x:.3f}" for x in (loss / pieces, *rates))])


def main() -> None:
    steps, real = int([*sys.argv, 400][1]), data_folder() / "mlqe/post-edits-en-de"
    post_edits = read_post_edits([real], LANGUAGES, "utf-8")
    print("| Learned from | Unseen | Loss | HTER before | Placed and pruned | Filled in too |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch)
        write_files(place, post_edits)
        ratings = read_ratings(real)
        taught = ratings.take(ratings.segment.among(map(str, range(1, TAUGHT + 1))))
        write_post_edits(taught, place / "taught")
        train = ["train", place / "train.tsv", "--dev", place / "dev.tsv", "--pair", "en-de"]
        train += ["--preset", "tiny", "--device", "cpu", "--steps", steps]
        run("yakugo", *train, "--out", place / "drafter")
        more = {"Damage": [], "Damage and post-edits": ["--post-edits", place / "taught"]}
        for name, options in more.items():
            shutil.copytree(place / "drafter", place / name)
            run("yakugo", *train, "--out", place / name, "--editor", *options)
            figures = measure(place / name, post_edits[TAUGHT:], Corpus([("-", "-")], LANGUAGES))
            print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
