"""From an upload to its stored score, and the leaderboard as it grows, on a real site.

python -m benchmarks.submissions
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.common import data_folder, fastest_runs, open_here, print_ratio, seconds_until_idle
from tests.live import LiveSite, wait_for

LIFT_LIMITS = """
from yakugo_platform.tasks.models import Phase
Phase.objects.update(daily_limit=None)
"""
COPY_ENTRIES = """
from yakugo_platform.submissions.models import Submission
from yakugo_platform.teams.models import Team
for track, entries, teams in (("en-ja", 1000, 100), ("ja-en", 20, 20)):
    stored = Submission.objects.filter(test_set__track__slug=track)
    originals = list(stored.select_related("measurement"))
    task = originals[0].team.task
    names = range(teams - stored.values("team").distinct().count())
    added = [Team.objects.create(task=task, name=f"{track} {name}") for name in names]
    for number in range(entries - len(originals)):
        original = originals[number % len(originals)]
        entry, measurement = Submission.objects.get(pk=original.pk), original.measurement
        entry.pk, entry.team = None, added[number % len(added)]
        entry.save()
        measurement.submission_id = entry.pk
        measurement.save()
"""


def time_to_score(client: httpx.Client, track: str, output: bytes) -> float:
    start = time.perf_counter()
    files = {"file": ("output.txt", output)}
    entry = client.post(f"/api/v1/tasks/wmt21/tracks/{track}/submissions", files=files).json()
    address = f"/api/v1/submissions/{entry['id']}"
    wait_for(lambda: client.get(address).json()["status"] == "scored", pause=0.005)
    return time.perf_counter() - start


def compare_uploads(client: httpx.Client, folder: Path) -> bool:
    reached = True
    for track in ("en-ja", "ja-en"):
        outputs = sorted((folder / track / "systems").iterdir())[:7]
        command = ["sacrebleu", folder / track / "reference.txt", "-i", outputs[0], "-l", track]
        [peer] = fastest_runs([[*command, "-m", "bleu", "chrf"]], rounds=3)
        times = []
        for output in outputs:
            times.append(time_to_score(client, track, output.read_bytes()))
            time.sleep(0.5)  # Uploads are timed one by one, on an idle site.
        print_ratio(f"{track}, first upload after a start", times[0], peer.seconds)
        median = statistics.median(times[1:])
        reached &= print_ratio(f"{track}, upload to stored score", median, peer.seconds, target=3)
    return reached


def compare_leaderboards(site: LiveSite) -> bool:
    site.python(COPY_ENTRIES)
    times: dict[str, list[float]] = {"en-ja": [], "ja-en": []}
    with httpx.Client(base_url=site.url) as visitor:
        for _ in range(100):
            for track, taken in times.items():
                page = visitor.get(f"/tasks/wmt21/tracks/{track}/").raise_for_status()
                taken.append(page.elapsed.total_seconds() * 1000)
    large, small = map(statistics.median, times.values())
    print(
        f"Leaderboard: {large:.1f} ms with 1,000 entries of 100 teams, {small:.1f} ms with 20 of"
        f" 20, {large / small:.2f} times as long (target: at most 2)"
    )
    return large <= 2 * small


def main() -> None:
    folder = data_folder() / "wmt21"
    with tempfile.TemporaryDirectory() as home:
        site = open_here(home)
        site.run("task", "import", folder)
        site.python(LIFT_LIMITS)
        headers = {"Authorization": f"Bearer {site.run('team', 'add', 'wmt21', 'Timed')}"}
        with site.serving():
            seconds_until_idle()
            leaderboards = compare_leaderboards(site)
        with site.serving(), httpx.Client(base_url=site.url, headers=headers) as client:
            time.sleep(3)
            uploads = compare_uploads(client, folder)
    sys.exit(not (leaderboards and uploads))


if __name__ == "__main__":
    main()
