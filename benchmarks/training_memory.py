"""The peak memory of `yakugo train` on a corpus of ASPEC's size, made by repeating Kyoto's.

python -m benchmarks.training_memory [--pairs 3000000] [--preset cpu] [--steps 40]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import data_folder
from yakugo.parallel_text import read_parallel

KYOTO = data_folder() / "kyoto"


def write_corpus(path: Path, count: int) -> None:
    pairs = cycle(read_parallel([KYOTO / "train.ja-en.tsv.xz"], ("ja", "en")))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{ja}\t{en}\n" for ja, en in islice(pairs, count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3_000_000)
    parser.add_argument("--preset", default="cpu")
    parser.add_argument("--steps", default="40")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus, dev = Path(scratch, "train.tsv"), Path(scratch, "dev.tsv")
        write_corpus(corpus, options.pairs)
        write_corpus(dev, 20)
        command = [Path(sys.executable).with_name("yakugo"), "train", corpus, "--dev", dev]
        command += ["--pair", "ja-en", "--both-ways", "--glossary", KYOTO / "glossary.csv"]
        command += ["--preset", options.preset, "--steps", options.steps]
        subprocess.run([*command, "--out", Path(scratch, "model")], check=True)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024  # Linux counts KiB.
        size = corpus.stat().st_size
    print(f"{options.pairs:,} pairs, {size / 1e9:.2f} GB of text: peak {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
