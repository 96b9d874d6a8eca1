"""A task of any size, on sentences of the Kyoto training text, which no speed was tuned on."""

import random
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import data_folder
from benchmarks.ranking import simulate
from yakugo.formats.term_files import format_term_pairs
from yakugo.parallel_text import read_parallel
from yakugo.termlists.glossary import read_glossary

LANGUAGES = ("ja", "en")
IMPORTED = 4
"""The outputs that the site scores. Its other entries are copies of these."""
TASK = """
slug = "{slug}"
title = "Timed"
[[tracks]]
slug = "ja-en"
source_language = "ja"
target_language = "en"
source = "source.txt"
reference = "reference.txt"
terms = "terms.jsonl"
systems = "imported"
"""


class Size(NamedTuple):
    slug: str
    sentences: int
    systems: int
    ratings: int


def write_task(folder: Path, size: Size) -> None:
    """The task's folder, with every output in `systems`, ratings, and a table of scores."""
    kyoto, chance = data_folder() / "kyoto", random.Random(0)
    pairs = read_parallel([kyoto / "train.ja-en.tsv.xz"], LANGUAGES)
    sources, references = zip(*islice(pairs, size.sentences), strict=True)
    found = read_glossary(kyoto / "glossary.csv", LANGUAGES).match_all(sources, references)
    files = {
        "task.toml": TASK.format(slug=size.slug),
        "source.txt": "\n".join(sources),
        "reference.txt": "\n".join(references),
        "terms.jsonl": format_term_pairs([t.to_pair(LANGUAGES) for t in terms] for terms in found),
        "scores.csv": "system,bleu,chrf,human\n"
        + "".join(f"s{n},{n % 7 + n},{n % 5 + n},{n}\n" for n in range(size.systems)),
    }
    sentences = [reference.split() for reference in references]
    words = [word for sentence in sentences for word in sentence]
    for system in range(size.systems):
        errors = 0.1 + 0.3 * system / size.systems
        files[f"systems/{system}.txt"] = "\n".join(
            " ".join(chance.choice(words) if chance.random() < errors else word for word in each)
            for each in sentences
        )
    files |= {f"imported/{n}.txt": files[f"systems/{n}.txt"] for n in range(IMPORTED)}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    simulate(folder / "ratings.csv", size.ratings, size.systems)
