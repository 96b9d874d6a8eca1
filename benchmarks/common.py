"""What the benchmarks share: the real data, timing, and printing a ratio beside its target."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tests.live import LiveSite, wait_for

ROOT = Path(__file__).parent.parent


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of its largest process."""
    output: str


def data_folder() -> Path:
    folder = Path(os.environ.get("YAKUGO_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        sys.exit(f"There is no real data at {folder}: set YAKUGO_TEST_DATA.")
    return folder


def open_here(home: object, **environment: str) -> LiveSite:
    """A new site, whose database this process and the commands that it runs also use."""
    from yakugo_platform.commands.site import open_site

    site = LiveSite(home, YAKUGO_LOG_LEVEL="WARNING", **environment)
    os.environ.clear()
    os.environ.update(site.environment)
    open_site()
    return site


def seconds_until_idle(**only: str) -> float:
    """Wait until the site that is open here has no job left."""
    from yakugo_platform.jobs.models import Job

    active = Job.objects.filter(status__in=Job.ACTIVE, **only)
    return fastest(lambda: wait_for(lambda: not active.exists(), 600, pause=0.1), rounds=1)


def run(program: str, *arguments: object) -> Run:
    """Time a program of this environment, such as `yakugo` or `sacrebleu`, as a whole process."""
    script = Path(sys.executable).with_name(program)
    start_up = [str(script)] if script.exists() else [sys.executable, "-m", program]
    command = [*start_up, *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{program} failed:\n{errors.read().decode()}")
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        return Run(seconds, kilobytes * 1024 / 1e6, output.read().decode())


def fastest_runs(commands: Sequence[Sequence[object]], rounds: int) -> list[Run]:
    """Each command's fastest run. They take turns, so that a busy moment hits all alike."""
    runs = [[run(str(program), *rest) for program, *rest in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*runs, strict=True)]


def fastest(action: Callable[[], object], rounds: int = 3) -> float:
    """The fewest seconds that a call takes."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def print_ratio(what: str, ours: float, theirs: float, target: float | None = None) -> bool:
    """Print how many times faster we are, and say whether that reaches the target."""
    reached = target is None or theirs / ours >= target
    verdict = "" if target is None else f" (target {target:g}x{'' if reached else ': MISSED'})"
    print(f"{what}: {ours:.3f} s against {theirs:.3f} s, {theirs / ours:.1f}x{verdict}", flush=True)
    return reached
