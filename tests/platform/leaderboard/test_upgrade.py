"""What migrating does to the tracks and the scores that the first release stored."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.live import LiveSite

STORED = Path(__file__).parents[1] / "operations/releases/0.1.0.sqlite3.xz"
READ = """
import json
from tests.platform.world import run_jobs
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Track

waiting = Submission.objects.pending().count()
run_jobs("scoring")
tracks = [(track.tokenizer, "ter" in track.metrics) for track in Track.objects.all()]
print(json.dumps([tracks, waiting, Submission.objects.pending().count()]))
"""


def test_tracks_keep_their_scoring_and_scores_of_a_blank_reference_are_renewed(tmp_path):
    (tmp_path / "yakugo.sqlite3").write_bytes(lzma.decompress(STORED.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "yakugo.sqlite3")) as database, database:
        run = database.execute
        run("UPDATE tasks_task SET frozen_at = NULL")
        run("UPDATE tasks_track SET reports_ter = (id = 1), tokenize = ''")
        run("UPDATE tasks_track SET target_language = 'ko' WHERE id = 1")
        [[first]] = run('SELECT "references" FROM tasks_texts WHERE test_set_id = 1')
        lines = json.loads(first)[0]
        references = json.dumps([lines, ["", *lines[1:]]])
        run('UPDATE tasks_texts SET "references" = ? WHERE test_set_id = 1', [references])
        scored = "submissions_submission WHERE test_set_id = 1 AND status = 'scored'"
        [[entries]] = run(f"SELECT count(*) FROM {scored}")
    tracks, waiting, left = json.loads(LiveSite(tmp_path).python(READ))
    assert tracks[0] == ["13a", True] and not any(ter for _, ter in tracks[1:])
    assert (waiting, left) == (entries, 0) and entries
