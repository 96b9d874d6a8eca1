"""Every command, job, page and API call, on a small task and on a large one.

python -m benchmarks.interfaces [small] [large]

Prints the tables of README.md, beside this file. Pages and calls go through Django, with no
socket.
"""

import csv
import logging
import os
import sys
import tempfile
from itertools import islice, product
from pathlib import Path

from benchmarks.common import data_folder, open_here, run, seconds_until_idle
from benchmarks.interfaces.made_up_task import Size, write_task
from tests.live import LiveSite
from yakugo.formats.files import read_lines

SIZES = (Size("small", 1_000, 10, 10_000), Size("large", 20_000, 100, 1_000_000))
RATED = 50
SAMPLES = {"some": 20, "few": 200}
"""Models get one sentence in this many."""


def time_commands(folder: Path, size: Size) -> dict[str, float]:
    os.chdir(folder)
    names = ("source.txt", "terms.jsonl", "reference.txt", "systems/0.txt")
    for path, (sample, step) in product(map(Path, names), SAMPLES.items()):
        lines = path.read_text("utf-8").split("\n")[: size.sentences // step]
        Path(f"{sample}-{path.name}").write_text("\n".join(lines) + "\n", "utf-8")
    with Path("rated.csv").open("w", encoding="utf-8", newline="") as file:
        pairs = zip(*map(read_lines, ("some-source.txt", "some-0.txt")), strict=True)
        rows = [(*pair, line % 7) for line, pair in enumerate(islice(pairs, RATED))]
        csv.writer(file).writerows([("source", "output", "score"), *rows])
    scoring = ["--ref", "reference.txt", "--terms", "terms.jsonl", "--lang", "en"]
    parallel = ["--src", "source.txt", "--ref", "reference.txt", "--pair", "ja-en"]
    commands = {
        "score`, one output": ["score", "systems/0.txt", *scoring],
        "score --significance`, all": [
            "score",
            *Path("systems").iterdir(),
            *scoring,
            "--significance",
        ],
        "rank`": ["rank", "ratings.csv"],
        "correlate`": ["correlate", "scores.csv", "--human", "human"],
        "terms lookup`": [
            "terms",
            "lookup",
            *parallel,
            "--glossary",
            data_folder() / "kyoto/glossary.csv",
        ],
        "terms propose`": ["terms", "propose", *parallel],
        "translate`, a twentieth": [
            "translate",
            "--src",
            "some-source.txt",
            "--terms",
            "some-terms.jsonl",
            "--pair",
            "ja-en",
        ],
        "train --preset tiny --steps 10`, a twentieth": [
            *("train", "some-source.txt", "some-reference.txt", "--pair", "ja-en"),
            *("--preset", "tiny", "--steps", 10, "--out", "model"),
        ],
        "score --metric bertscore`, a 200th": [
            *("score", "few-0.txt", "--ref", "few-reference.txt", "--lang", "en"),
            *("--metric", "bertscore"),
        ],
        "estimate`, a 200th": ["estimate", "few-0.txt", "--src=few-source.txt", "--pair=ja-en"],
        f"train-estimator`, {RATED} sentences": [
            *("train-estimator", "rated.csv", "--pair", "ja-en", "--out", "head")
        ],
        "task import`, four outputs": ["task", "import", "."],
        "team add`": ["team", "add", size.slug, "Added"],
    }
    return {f"`yakugo {name}": run("yakugo", *words).seconds for name, words in commands.items()}


def time_submit(site: LiveSite, size: Size) -> dict[str, float]:
    os.environ["YAKUGO_TOKEN"] = site.run("team", "add", size.slug, "Submitting")
    with site.serving():
        os.environ["YAKUGO_URL"] = site.url
        seconds_until_idle()
        words = ["submit", "systems/6.txt", "--task", size.slug, "--track", "ja-en"]
        times = {"`yakugo submit`, until its score": run("yakugo", *words).seconds}
        seconds_until_idle()
    del os.environ["YAKUGO_URL"]
    return times


def time_backup(folder: Path) -> dict[str, float]:
    times = {"`yakugo backup`": run("yakugo", "backup", folder / "backup").seconds}
    home, os.environ["YAKUGO_HOME"] = os.environ["YAKUGO_HOME"], str(folder / "restored")
    times["`yakugo restore`"] = run("yakugo", "restore", folder / "backup").seconds
    os.environ["YAKUGO_HOME"] = home
    return times


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print("\n| Milliseconds |", *(f"{title} |" for title in columns))
    print("|---|" + "--:|" * len(columns))
    for name in next(iter(columns.values())):
        print(f"| {name} |", *(f"{1000 * times[name]:,.0f} |" for times in columns.values()))


def main() -> None:
    sizes = [size for size in SIZES if size.slug in (sys.argv[1:] or size.slug)]
    os.environ["YAKUGO_TEST_DATA"] = str(data_folder().resolve())
    logging.disable(logging.WARNING)  # Every address is tried, also those that take no GET.
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:
        site = open_here(Path(scratch, "home"))
        # These need Django to be set up.
        from benchmarks.interfaces.every_action import time_every_action
        from benchmarks.interfaces.whole_site import time_site

        actions = time_every_action()
        for size in sizes:
            folder = Path(scratch, size.slug)
            write_task(folder, size)
            times = time_commands(folder, size) | time_submit(site, size)
            columns[size.slug] = times | time_site(folder, size) | time_backup(folder)
    print_table(columns)
    print_table({"three sentences": actions})


if __name__ == "__main__":
    main()
