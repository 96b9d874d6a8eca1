"""Every command, job, page and API call, on a small task and on a large one.

python -m benchmarks.interfaces [small] [large]

Prints the table of interfaces.md. Pages and calls go through Django without a socket.
"""

import logging
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.common import data_folder, open_here, run
from benchmarks.made_up_task import Size, write_task

SIZES = (Size("small", 1_000, 10, 10_000), Size("large", 20_000, 100, 1_000_000))
TRANSLATED = 20
"""One sentence in this many is translated."""


def time_commands(folder: Path, size: Size) -> dict[str, float]:
    os.chdir(folder)
    for name in ("source.txt", "terms.jsonl"):
        sample = Path(name).read_text("utf-8").split("\n")[: size.sentences // TRANSLATED]
        Path(f"some-{name}").write_text("\n".join(sample) + "\n", "utf-8")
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
        "task import`, four outputs": ["task", "import", "."],
        "team add`": ["team", "add", size.slug, "Added"],
    }
    return {f"`yakugo {name}": run("yakugo", *words).seconds for name, words in commands.items()}


def time_backup(folder: Path) -> dict[str, float]:
    times = {"`yakugo backup`": run("yakugo", "backup", folder / "backup").seconds}
    home, os.environ["YAKUGO_HOME"] = os.environ["YAKUGO_HOME"], str(folder / "restored")
    times["`yakugo restore`"] = run("yakugo", "restore", folder / "backup").seconds
    os.environ["YAKUGO_HOME"] = home
    return times


def main() -> None:
    sizes = [size for size in SIZES if size.slug in (sys.argv[1:] or size.slug)]
    os.environ["YAKUGO_TEST_DATA"] = str(data_folder().resolve())
    logging.disable(logging.WARNING)  # Every address is tried, also those that take no GET.
    columns = []
    with tempfile.TemporaryDirectory() as scratch:
        open_here(Path(scratch, "home"))
        from benchmarks.site_interfaces import time_site  # It needs Django to be set up.

        for size in sizes:
            folder = Path(scratch, size.slug)
            write_task(folder, size)
            columns.append(
                time_commands(folder, size) | time_site(folder, size) | time_backup(folder)
            )
    print("| Milliseconds |", *(f"{size.slug} |" for size in sizes))
    print("|---|" + "--:|" * len(sizes))
    for name in columns[0]:
        print(f"| {name} |", *(f"{1000 * times[name]:,.0f} |" for times in columns))


if __name__ == "__main__":
    main()
