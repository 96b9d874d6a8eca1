"""A live site that remembers what it acknowledged, so that it can be held to it."""

import json
import os
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psycopg

from tests.live import DEMO, ROOT, YAKUGO, LiveSite, wait_for

UPLOADS = "/api/v1/tasks/demo/tracks/ja-en/submissions"
OUTPUT = (DEMO / "ja-en/systems/Katsura.txt").read_bytes()
PYTHONPATH = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
# The promise is a minute. A machine that is busy with other work can be given longer.
RECOVERY_SECONDS = int(os.environ.get("YAKUGO_TEST_RECOVERY_SECONDS", 60))
SEED = """
from pathlib import Path
import json
from tests.platform.annotation.campaigns import long_test_set, new_annotator, new_campaign
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.teams.forming import create_team, issue_team_token

task = import_task(Path({folder!r})).task
task.phases.update(daily_limit=None)
organiser = User.objects.create_user("organiser")
task.organisers.add(organiser)
rated = long_test_set(task, task.phases.get(), teams=("A", "B", "C"))
annotator = new_annotator(organiser, new_campaign(organiser, rated), "Rater")
print(json.dumps({{
    "token": issue_team_token(create_team(task, "Night owls", None, status="approved")),
    "link": annotator.get_absolute_url(),
    "screens": [len(screen) for screen in screens_of(take_batch(annotator))],
}}))
"""


class FaultySite(LiveSite):
    def __init__(self, home, gate, **environment):
        traps = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings", "PYTHONPATH": PYTHONPATH}
        super().__init__(home, TRAP_GATE=str(gate), **traps, **environment)
        self.home, self.gate = home, gate
        self.client = httpx.Client(timeout=90, trust_env=False, headers={"Connection": "close"})
        self.entries, self.ratings, self.statuses = [], [], []

    def seed(self):
        self.keys = json.loads(self.python(SEED.format(folder=str(DEMO))))

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        database = (
            psycopg.connect(url) if url else sqlite3.connect(self.home / "yakugo.sqlite3", 30)
        )
        with closing(database), database:
            return database.execute(sql).fetchall()

    def post(self, path, **options):
        """The response, or None if the connection broke."""
        try:
            response = self.client.post(self.url + path, **options)
        except httpx.TransportError:
            return None
        self.statuses.append(response.status_code)
        return response

    def upload(self, name="entry"):
        headers = {"Authorization": f"Bearer {self.keys['token']}"}
        response = self.post(UPLOADS, headers=headers, data={"name": name}, files={"file": OUTPUT})
        if response is not None and response.status_code == 202:
            self.entries.append(response.json()["id"])
        return response

    def upload_request(self, name="entry"):
        """An upload's bytes, to be sent at any pace."""
        request = httpx.Request("POST", self.url, data={"name": name}, files={"file": OUTPUT})
        body = request.read()
        head = (
            f"POST {UPLOADS} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
            f"Authorization: Bearer {self.keys['token']}\r\n"
            f"Content-Type: {request.headers['Content-Type']}\r\n\r\n"
        )
        return head.encode() + body

    def rate(self):
        """As the annotator's page does, it sends the same reply until that is acknowledged."""
        number, screens = len(self.ratings), self.keys["screens"]
        screen = number % len(screens)
        reply = {
            "batch": 1,
            "screen": screen,
            "answers": [number % 101] * screens[screen],
            "stamp": f"s{number}",
            "replaces": f"s{number - len(screens)}" if number >= len(screens) else "",
        }
        response = self.post(self.keys["link"] + "answers/", json=reply)
        if response is not None and response.status_code == 204:
            self.ratings.append(reply)
        return response

    @contextmanager
    def traffic(self):
        """Uploads and ratings arrive before, during and after the block."""
        done = threading.Event()

        def keep(sending, pause):
            while not done.wait(pause):
                sending()

        def more():
            entries, ratings = len(self.entries), len(self.ratings)
            wait_for(lambda: len(self.entries) > entries + 1 and len(self.ratings) > ratings + 1)

        senders = [(self.upload, 0.3), (self.rate, 0.05)]
        threads = [threading.Thread(target=keep, args=sender) for sender in senders]
        for thread in threads:
            thread.start()
        try:
            more()
            yield
            self.recovered_at = time.monotonic()
            more()
        finally:
            done.set()
            for thread in threads:
                thread.join()

    def hold_a_job(self):
        """Return the id of a worker process that is in mid-job, and stays so until `let_go`."""
        self.gate.mkdir()
        assert self.upload("held").status_code == 202
        return int(wait_for(lambda: list(self.gate.iterdir()))[0].name)

    def let_go(self):
        self.gate.rename(self.gate.with_name("opened"))

    def settle(self):
        active = "SELECT 1 FROM jobs_job WHERE status IN ('queued', 'running')"
        wait_for(lambda: not self.query(active), RECOVERY_SECONDS, pause=0.2)

    def assert_nothing_lost(self, failed=()):
        self.settle()
        seconds = time.monotonic() - self.recovered_at
        print(f"{len(self.entries)} uploads, {len(self.ratings)} ratings, idle in {seconds:.1f} s")
        assert seconds < RECOVERY_SECONDS
        assert set(self.statuses) <= {202, 204, 503}
        self.assert_holds(self.entries, self.ratings, failed)
        saves = self.query("SELECT sum(saves) FROM annotation_batch")[0][0]
        assert saves == len(self.ratings)
        latest = {reply["screen"]: reply["answers"][0] for reply in self.ratings}
        stored = self.query("SELECT screen, score FROM annotation_item WHERE score IS NOT NULL")
        assert set(stored) == set(latest.items())

    def assert_holds(self, entries, ratings, failed=()):
        rows = self.query(
            "SELECT s.id, s.status, u.data, CAST(s.scores ->> 'exact_bleu' AS TEXT),"
            " (SELECT count(*) FROM jobs_job WHERE kind = 'score' AND subject_id = s.id)"
            " FROM submissions_submission s JOIN teams_team t ON t.id = s.team_id"
            " LEFT JOIN submissions_upload u ON u.submission_id = s.id WHERE t.name = 'Night owls'"
        )
        ids, _, files, _, jobs = zip(*rows, strict=True)
        assert len(set(entries)) == len(entries)
        assert set(ids) >= set(entries)
        assert (set(files), set(jobs)) == ({OUTPUT}, {1})
        assert [row[0] for row in rows if row[1] != "scored"] == list(failed)
        assert len({row[3] for row in rows if row[1] == "scored"}) == 1
        assert self.query("SELECT sum(saves) FROM annotation_batch")[0][0] >= len(ratings)

    @contextmanager
    def running(self, *arguments):
        with subprocess.Popen([YAKUGO, *arguments], env=self.environment) as process:
            try:
                yield process
            finally:
                process.terminate()


def descendants(pid):
    """The ids of the processes that `pid` started, and of theirs."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    found = [pid]
    for ancestor in found:
        found += [child for child, parent in parents.items() if parent == ancestor]
    return found[1:]
