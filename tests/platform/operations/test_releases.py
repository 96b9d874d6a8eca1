"""What earlier releases stored stays readable. `record_release.py` makes the files."""

import json
import lzma
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.live import LiveSite

BACKUPS = sorted(Path(__file__).with_name("releases").glob("*.zip"))
READ_EVERY_RECORD = """
import json
from django.apps import apps
from django.test import Client
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.stored import statistics_of

for entry in Submission.objects.valid():
    key = entry.test_set.track.official_metric
    assert abs(statistics_of(entry).scores()[key] - entry.scores[key]) < 1e-9
    page = Client(SERVER_NAME="localhost").get(entry.test_set.get_absolute_url())
    assert page.status_code == 200
print(json.dumps({
    model._meta.db_table: list(model._base_manager.order_by("pk").values())
    for model in apps.get_models(include_auto_created=True)
}, default=repr))
"""


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_a_database_and_its_backup_give_the_same_records(tmp_path, backup):
    migrated, restored = LiveSite(tmp_path), LiveSite(tmp_path / "restored")
    database = lzma.decompress(backup.with_suffix(".sqlite3.xz").read_bytes())
    (tmp_path / "yakugo.sqlite3").write_bytes(database)
    restored.run("restore", backup)
    records, copies = (json.loads(site.python(READ_EVERY_RECORD)) for site in (migrated, restored))
    with ZipFile(backup) as archive:
        stored = json.loads(archive.read("manifest.json"))["tables"]
    for name, table in stored.items():
        rows = table["rows"]  # Migrating can add more, such as a new model's permissions.
        assert len(records[name]) >= rows > 0, name
        assert records[name][:rows] == copies[name][:rows], name
