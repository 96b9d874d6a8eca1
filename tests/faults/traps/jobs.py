"""Real scoring, except that an entry's name can hold its worker in mid-job, or kill it."""

import os
import signal
import time
from pathlib import Path

from yakugo_platform.submissions import scoring

lines_of = scoring.lines_of


def wait_at_gate(name):
    gate = Path(os.environ["TRAP_GATE"])
    if gate.exists():
        (gate / str(name)).touch()
    while gate.exists():
        time.sleep(0.05)


def trapped(submission):
    if submission.name == "poison":
        os.kill(os.getpid(), signal.SIGKILL)
    if submission.name == "held":
        wait_at_gate(os.getpid())
    if submission.name == "endless":
        sum(range(10**15))  # C code, which holds the interpreter and heeds no signal.
    return lines_of(submission)


scoring.lines_of = trapped
