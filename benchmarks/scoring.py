"""Time `yakugo score` beside sacreBLEU, as whole processes.

Run: python -m benchmarks.scoring [track] [file] [growth] [ter] [large]
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import data_folder, fastest_runs, print_ratio

TRACKS = ("en-ja", "ja-en")
MOST_MEGABYTES = 300


def ours(track: Path, systems: list[Path], *options: str) -> list[object]:
    files = ["--ref", track / "reference.txt", "--terms", track / "terms.dic"]
    return ["yakugo", "score", *systems, *files, "--lang", track.name[3:], *options]


def sacrebleu(track: Path, systems: list[Path], *options: str) -> list[object]:
    return ["sacrebleu", track / "reference.txt", "-l", track.name, *options, "-i", *systems]


def systems_of(track: Path) -> list[Path]:
    return sorted((track / "systems").iterdir())


def whole_track(track: Path) -> Iterator[bool]:
    systems = systems_of(track)
    yakugo, peer = fastest_runs(
        [
            ours(track, systems, "--significance"),
            sacrebleu(track, systems, "-m", "bleu", "chrf", "--paired-bs", "-f", "text"),
        ],
        rounds=3,
    )
    what = f"{track.name}, {len(systems)} systems with significance"
    yield print_ratio(what, yakugo.seconds, peer.seconds, target=5)
    print(f"  memory: {yakugo.megabytes:.0f} MB against {peer.megabytes:.0f} MB")
    yield yakugo.megabytes < MOST_MEGABYTES


def one_file(track: Path) -> Iterator[bool]:
    system = systems_of(track)[:1]
    commands = [ours(track, system), sacrebleu(track, system, "-m", "bleu", "chrf")]
    yakugo, peer = fastest_runs(commands, rounds=5)
    yield print_ratio(f"{track.name}, one file", yakugo.seconds, peer.seconds, target=1.5)


def growth(track: Path) -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as folder:
        larger = enlarge(track, Path(folder) / track.name, times=10)
        commands = [ours(each, systems_of(each), "--significance") for each in (track, larger)]
        small_run, large_run = fastest_runs(commands, rounds=2)
    time, memory = large_run.seconds / small_run.seconds, large_run.megabytes / small_run.megabytes
    print(
        f"{track.name}, ten times the sentences: {large_run.seconds:.2f} s ({time:.1f}x), "
        f"{large_run.megabytes:.0f} MB ({memory:.1f}x)"
    )
    yield time <= 10 and memory <= 10


def enlarge(track: Path, folder: Path, times: int) -> Path:
    """Copies of the track, whose lines each start with their copy's number so that none repeats."""
    (folder / "systems").mkdir(parents=True)
    (folder / "terms.dic").write_bytes((track / "terms.dic").read_bytes() * times)
    for path in [track / "reference.txt", *systems_of(track)]:
        lines = path.read_bytes().splitlines(keepends=True)
        copies = (b"%d %s" % (copy, line) for copy in range(times) for line in lines)
        (folder / path.relative_to(track)).write_bytes(b"".join(copies))
    return folder


def ter(track: Path) -> Iterator[bool]:
    if track.name.endswith("ja"):
        return  # sacreBLEU's command cannot split Japanese into words for TER.
    system = systems_of(track)[:1]
    yakugo, peer = fastest_runs(
        [
            ours(track, system, "--metric", "ter", "--format", "json"),
            sacrebleu(track, system, "-m", "ter", "-b", "-w", "6"),
        ],
        rounds=1,
    )
    yield abs(json.loads(yakugo.output)["systems"][0]["ter"] - float(peer.output)) < 1e-5
    yield print_ratio(f"{track.name}, one file with TER", yakugo.seconds, peer.seconds, target=2)


def large(track: Path) -> Iterator[bool]:
    """Beyond any real task: 20,000 sentences, and the systems repeated to make 100."""
    with tempfile.TemporaryDirectory() as folder:
        enlarged = enlarge(track, Path(folder) / track.name, times=20)
        systems = (systems_of(enlarged) * 7)[:100]
        [run] = fastest_runs([ours(enlarged, systems, "--significance")], rounds=1)
    print(f"{track.name}, 100 systems of 20,000: {run.seconds:.0f} s, {run.megabytes:.0f} MB")
    yield True


PARTS = {"track": whole_track, "file": one_file, "growth": growth, "ter": ter, "large": large}


def main() -> None:
    tracks = [data_folder() / "wmt21" / track for track in TRACKS]
    parts = [PARTS[name] for name in sys.argv[1:] or PARTS]
    reached = [result for part in parts for track in tracks for result in part(track)]
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
