"""Time `rank` beside the same ranking written plainly with pandas and SciPy, on simulated ratings.

python -m benchmarks.ranking
"""

import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from yakugo.correlation.correlate import correlate
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import read_ratings

SIZES = ((20_000, 16), (1_000_000, 100))


def simulate(path: Path, count: int, systems: int) -> None:
    random = np.random.default_rng(0)
    system = random.integers(systems, size=count)
    columns = {
        "annotator": random.integers(200, size=count),
        "system": system,
        "segment": random.integers(count // systems, size=count),
        "kind": random.choice(["output", "repeat", "degraded"], count, p=[0.85, 0.05, 0.1]),
        "score": random.normal(60 + 20 * system / systems, 20).clip(0, 100).astype(int),
    }
    pd.DataFrame(columns).to_csv(path, index=False)


def plain_p_values(path: Path) -> list[float]:
    """The tests alone, without the intervals, reliability and agreement that `rank` adds."""
    rows = pd.read_csv(path).query("kind != 'degraded'")
    scores = rows.groupby("annotator").score
    rows["z"] = (rows.score - scores.transform("mean")) / scores.transform("std")
    table = rows.groupby(["system", "segment"]).z.mean().unstack()
    ranked = table.to_numpy()[np.argsort(-table.mean(axis=1).to_numpy())]
    p_values = []
    for a, b in combinations(ranked, 2):
        shared = ~np.isnan(a + b)
        p_values.append(mannwhitneyu(a[shared], b[shared], alternative="greater").pvalue)
    return p_values


def time_correlations() -> None:
    print("\nsystems  metrics  correlating")
    random = np.random.default_rng(0)
    for systems in (9, 13, 100):
        table = pd.DataFrame(random.normal(size=(systems, 9)), columns=["human", *"abcdefgh"])
        start = time.perf_counter()
        correlate(table)
        print(f"{systems:7}  {8:7}  {time.perf_counter() - start:10.2f}s")


def main() -> None:
    print("ratings  systems  reading  ranking  pandas+SciPy  ratio  whole command")
    for count, systems in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "ratings.csv")
            simulate(path, count, systems)
            marks = [time.perf_counter()]
            ratings = read_ratings(path)
            marks.append(time.perf_counter())
            ranking = rank(ratings)
            marks.append(time.perf_counter())
            expected = plain_p_values(path)
            marks.append(time.perf_counter())
            command = [Path(sys.executable).with_name("yakugo"), "rank", path]
            subprocess.run(command, check=True, capture_output=True)
            marks.append(time.perf_counter())
        np.testing.assert_allclose([pair.p for pair in ranking.pairs], expected, atol=1e-4)
        reading, ranked, plain, whole = np.diff(marks)
        print(
            f"{count:7}  {systems:7}  {reading:6.2f}s  {ranked:6.2f}s  {plain:11.2f}s  "
            f"{plain / (reading + ranked):5.1f}  {whole:12.2f}s"
        )


if __name__ == "__main__":
    main()
    time_correlations()
