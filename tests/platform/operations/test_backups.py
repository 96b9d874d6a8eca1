import json
import subprocess
import sys
from datetime import UTC, datetime
from random import Random
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.platform.world import change
from yakugo.messages import InputError
from yakugo_platform.jobs.models import Job
from yakugo_platform.operations.backups.restoring import restore_backup
from yakugo_platform.operations.backups.writing import back_up
from yakugo_platform.tasks.models import Task

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def altered(backup, name, alter):
    copy = backup.with_name("altered.zip")
    with ZipFile(backup) as whole, ZipFile(copy, "w") as archive:
        for member in whole.namelist():
            text = whole.read(member).decode()
            archive.writestr(member, alter(text) if member == name else text)
    return copy


@pytest.fixture
def backup(tmp_path, task, scored):
    moment = datetime(2027, 1, 2, 3, 4, 5, 678901, UTC)
    change(task, created_at=moment, rules='訳語\u2028\r\n\t\\N "%s" 😀')
    change(scored.upload, data=bytes(range(256)))
    change(scored, intervals={"sum": 0.1 + 0.2, "small": 5e-324, "none": None})
    Job.objects.create(kind="deleted", subject_id=1).delete()
    back_up(tmp_path / "site.zip")
    return tmp_path / "site.zip"


def test_a_restore_brings_back_exact_values_and_reuses_no_id(backup):
    before = everything()
    later = Task.objects.create(slug="later")
    with pytest.raises(InputError, match="--overwrite"):
        restore_backup(backup)
    assert Task.objects.count() == 2
    restore_backup(backup, overwrite=True)
    assert everything() == before
    assert Task.objects.create(slug="next").pk == later.pk + 1
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_from_before_a_migration_is_migrated(tmp_path, participant):
    MigrationExecutor(connection).migrate([("account", "0001_initial")])
    back_up(tmp_path / "old.zip")
    restore_backup(tmp_path / "old.zip", overwrite=True)
    executor = MigrationExecutor(connection)
    assert not executor.migration_plan(executor.loader.graph.leaf_nodes())
    assert participant.memberships.get().team.name == "Arashi"


def test_a_faulty_backup_changes_nothing(backup):
    before = everything()
    faults = [
        ("manifest.json", lambda text: text.replace("0001_", "9999_", 1), "later release"),
        ("manifest.json", lambda text: json.dumps(json.loads(text) | {"format": 2}), "damaged"),
        ("submissions_upload.jsonl", lambda text: "", "damaged"),
    ]
    for name, alter, reason in faults:
        with pytest.raises(InputError, match=reason):
            restore_backup(altered(backup, name, alter), overwrite=True)
    random, whole = Random(0), backup.read_bytes()
    for _ in range(20):
        backup.write_bytes(whole[: random.randrange(len(whole))])
        with pytest.raises(InputError, match="damaged"):
            restore_backup(backup, overwrite=True)
    assert everything() == before


def test_a_backup_replaces_only_a_backup(backup):
    assert back_up(backup).tables["tasks_task"].rows == 1
    backup.write_text("A paper")
    with pytest.raises(InputError, match="not a backup"):
        back_up(backup)
    with pytest.raises(InputError, match="No such file"):
        back_up(backup.parent / "missing" / "site.zip")
    assert [path.read_text() for path in backup.parent.iterdir()] == ["A paper"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can name a file afterwards")
def test_a_killed_backup_leaves_nothing(tmp_path):
    script = """
import os, pathlib, sys
from yakugo_platform.operations.backups.drafts import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(10**6))
    os.kill(os.getpid(), 9)
"""
    (tmp_path / "site.zip").write_text("The last one")
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "site.zip"]).returncode == -9
    assert [path.read_text() for path in tmp_path.iterdir()] == ["The last one"]
