"""Which processes `serve`, `worker` and `demo` run."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import Error

from yakugo_baselines.systems import require_torch, torch_installed
from yakugo_platform.jobs.models import Queue
from yakugo_platform.jobs.sweeper import keep_sweeping
from yakugo_platform.jobs.worker import work
from yakugo_platform.operations.serving import web_server
from yakugo_platform.operations.serving.large_requests import LargeRequests
from yakugo_platform.operations.serving.supervisor import Role
from yakugo_platform.revising.worker import answer_questions
from yakugo_platform.submissions.scoring import prepare_scorers

PROCESSES: dict[str, int] = {Queue.SCORING: 2}
"""With two, one is always free of any one team's uploads."""


def web(listener: socket.socket, processes: int) -> dict[str, Role]:
    site = web_server.load_site()
    large = LargeRequests(site)
    serve = partial(web_server.serve, listener, site, large)
    servers: dict[str, Role] = {f"web process {n}": serve for n in range(1, processes + 1)}
    return servers | {"the reader of large requests": large.serve}


def workers(queues: Sequence[str] = (), processes: int | None = None) -> dict[str, Role]:
    """Each queue has processes of its own, so that slow work never holds up scoring.

    By default, every queue that this installation can serve.
    """
    if Queue.REVISING in queues:
        require_torch()
    queues = queues or [
        each for each in Queue.values if each != Queue.REVISING or torch_installed()
    ]
    return {
        f"{queue} worker {number}": partial(_work, queue, number)
        for queue in queues
        for number in range(1, (processes or PROCESSES.get(queue, 1)) + 1)
    }


def _work(queue: str, number: int) -> None:
    if queue == Queue.SCORING:
        with suppress(Error):  # A worker may start before its database does.
            prepare_scorers()
    if queue == Queue.REVISING:
        # One sentence is too little to share out, and more threads would take scoring's cores.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        answer_questions(number)
    if queue == Queue.GPU:
        # On a CPU, torch's threads spin while one of them waits for a core that pages are using.
        os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
    work(queue, number)


def sweeper() -> dict[str, Role]:
    return {"the sweeper": keep_sweeping}
