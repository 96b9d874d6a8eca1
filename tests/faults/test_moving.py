import json
from zipfile import ZipFile

DUMP = """
import hashlib, json
from django.apps import apps
from yakugo_platform.operations.backups.tables import PASSING

def plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)

def digest(model):
    rows = sorted(json.dumps(row, sort_keys=True, default=plain) for row in model.objects.values())
    return hashlib.sha256("".join(rows).encode()).hexdigest()

models = [model for model in apps.get_models(True) if model._meta.db_table not in PASSING]
print(json.dumps({model._meta.label: digest(model) for model in models}))
"""


def sequences(backup):
    with ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))["sequences"]


def test_a_site_moves_to_postgresql_and_back_with_the_same_values(new_site, tmp_path):
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    old = new_site("embedded")
    with old.serving():
        with old.traffic():
            pass
        old.settle()
    old.run("backup", there)
    new = new_site("services", tmp_path / "new", there)
    new.run("backup", back)
    again = new_site("embedded", tmp_path / "again", back)
    dumps = [json.loads(site.python(DUMP)) for site in (old, new, again)]
    assert dumps[0] == dumps[1] == dumps[2]
    assert sequences(there) == sequences(back)


def test_backup_and_restore_while_the_site_runs(site, tmp_path):
    backup = tmp_path / "site.zip"
    with site.serving():
        with site.traffic():
            entries, ratings = site.entries.copy(), site.ratings.copy()
            site.run("backup", backup)
        site.assert_nothing_lost()
        assert 503 not in site.statuses
        site.run("restore", backup, "--overwrite")
        assert site.upload().json()["id"] > max(site.entries[:-1])
        site.settle()
        site.assert_holds([*entries, site.entries[-1]], ratings)
