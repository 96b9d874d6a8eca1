"""Deadline night on loopback: a minute of uploads, while annotators rate and visitors reload.

python -m benchmarks.load                            on SQLite and the embedded broker
python -m tests.services python -m benchmarks.load   on PostgreSQL and Redis
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import numpy as np

from benchmarks.common import data_folder, open_here, seconds_until_idle
from benchmarks.rating import call, rate_in_yakugo
from tests.live import YAKUGO, LiveSite, wait_for

SECONDS = 60
TEAMS, UPLOADS_EACH = 50, 4
ANNOTATORS, RATINGS_EACH = 100, 12
VISITORS, RELOADS_EACH = 50, 12
TRACKS = ("en-ja", "ja-en")

Act = Callable[[], object]


def milliseconds(act: Act) -> float:
    start = time.perf_counter()
    act()
    return (time.perf_counter() - start) * 1000


def at_random_times(acts: list[Act], seed: int, start: float) -> list[float]:
    """One person's acts, each at a random moment of its share of the minute."""
    moments = (np.arange(len(acts)) + np.random.default_rng(seed).random(len(acts))) / len(acts)
    times = []
    for act, moment in zip(acts, moments, strict=True):
        time.sleep(max(start + moment * SECONDS - time.monotonic(), 0))
        times.append(milliseconds(act))
    return times


def upload(port: int, token: str, track: str, output: Path, mark: int) -> Act:
    """Every line is new to the worker, as it would be, so no tokeniser's cache helps."""
    request = httpx.Request(
        "POST",
        f"http://127.0.0.1/api/v1/tasks/wmt21/tracks/{track}/submissions",
        files={"file": (output.name, output.read_bytes().replace(b"\n", b" %d\n" % mark))},
        headers={"Authorization": f"Bearer {token}"},
    )
    body, headers = request.read(), dict(request.headers)

    def send() -> None:
        server = HTTPConnection("127.0.0.1", port)
        server.request("POST", request.url.path, body, headers)
        assert server.getresponse().status == 202
        server.close()

    return send


def visit(port: int, track: str) -> None:
    server = HTTPConnection("127.0.0.1", port)
    call(server, "GET", f"/tasks/wmt21/tracks/{track}/")
    server.close()


def rush(site: LiveSite) -> bool:
    from benchmarks import rating_stores as stores  # These need Django to be set up.
    from yakugo_platform.submissions.models import Submission
    from yakugo_platform.teams.forming import create_team, issue_team_token

    folder = data_folder() / "wmt21"
    campaign = stores.open_campaign(folder, ANNOTATORS + 1, ratings=0)
    campaign.task.phases.update(daily_limit=None)
    teams = [create_team(campaign.task, f"Team {n}", None, status="approved") for n in range(TEAMS)]
    outputs = {track: sorted((folder / track / "systems").iterdir()) for track in TRACKS}
    with site.serving():
        port = urlsplit(site.url).port
        seconds_until_idle()
        links = [annotator.get_absolute_url() for annotator in campaign.annotators.all()]
        alone, *annotators = (partial(next, rate_in_yakugo(port, link, {})) for link in links)
        for open_batch in (alone, *annotators):
            open_batch()
        idle = np.median([time.sleep(0.05) or milliseconds(alone) for _ in range(80)])

        crowd: dict[str, list[list[Act]]] = {
            "Saving a rating": [[rate] * RATINGS_EACH for rate in annotators],
            "The leaderboard": [
                [partial(visit, port, TRACKS[n % 2])] * RELOADS_EACH for n in range(VISITORS)
            ],
            "An upload": [
                [
                    upload(port, token, track, outputs[track][n % 15], n * UPLOADS_EACH + turn)
                    for turn, track in enumerate(TRACKS * (UPLOADS_EACH // 2))
                ]
                for n, token in enumerate(map(issue_team_token, teams))
            ],
        }
        ratings, entries = stores.stored_ratings(), Submission.objects.valid().count()
        times = play(crowd)
        drained = seconds_until_idle()

    assert stores.stored_ratings() == ratings + ANNOTATORS * RATINGS_EACH
    assert Submission.objects.valid().count() == entries + TEAMS * UPLOADS_EACH
    ratio = np.percentile(times["Saving a rating"], 95) / idle
    print(f"No error and no loss. Every queue was empty {drained:.1f} s later (target: 10)")
    print(f"A rating's 95th percentile is {ratio:.1f} times its idle {idle:.1f} ms (target: 5)")
    return drained <= 10 and ratio < 5


def play(crowd: dict[str, list[list[Act]]]) -> dict[str, list[float]]:
    people = [(what, acts) for what, group in crowd.items() for acts in group]
    times: dict[str, list[float]] = {what: [] for what in crowd}
    with ThreadPoolExecutor(len(people)) as threads:
        act = partial(at_random_times, start=time.monotonic() + 1)
        taken = threads.map(act, (acts for _, acts in people), range(len(people)))
        for (what, _), each in zip(people, taken, strict=True):
            times[what] += each
    for what, each in times.items():
        median, tail = np.percentile(each, [50, 95])
        print(f"{what}, {len(each):,} times: median {median:.1f} ms, 95th percentile {tail:.1f}")
    return times


def compare_workers(site: LiveSite) -> None:
    """Score every entry of the night again, as after a change of rule."""
    from yakugo_platform.jobs.models import Job
    from yakugo_platform.organising.track_scoring import set_scoring
    from yakugo_platform.tasks.models import Track

    for workers in (2, 3):  # One is kept free for uploads.
        for track in Track.objects.all():
            set_scoring(track, None, case_sensitive=not track.case_sensitive)
        queued = Job.objects.filter(queue="scoring", status="queued")
        count = queued.count()
        command = [YAKUGO, "worker", "--queue", "scoring", "--processes", str(workers)]
        with subprocess.Popen(command, env=site.environment) as process:
            wait_for(lambda queued=queued, count=count: queued.count() < count)
            seconds = seconds_until_idle(queue="scoring")
            process.terminate()
        print(f"Scoring workers at it: {workers - 1}. Entries a second: {count / seconds:.1f}")


def main() -> None:
    services = {
        name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL") if name in os.environ
    }
    with tempfile.TemporaryDirectory() as home:
        site = open_here(home, **services)
        reached = rush(site)
        compare_workers(site)
    sys.exit(not reached)


if __name__ == "__main__":
    main()
