import csv
import shutil

import pytest
from django.utils import timezone

from tests.live import DEMO
from tests.platform.forms import form_fields
from tests.platform.world import api_client, join, run_jobs
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import set_password
from yakugo_platform.organising.scheduling import save_phase
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Task, Texts

PHASES = """
[[phases]]
slug = "dev"
opens = 2020-01-01T00:00:00+09:00
closes = 2020-02-01T23:59:00-12:00
total_limit = 3

[phases.tracks.en-ja]
source = "ja-en/reference.txt"
reference = "ja-en/source.txt"
terms = "ja-en/term-pairs.jsonl"
"""
LATER = """
[[phases]]
slug = "test"
opens = 2020-03-01T00:00:00Z
closes = 2020-04-01T00:00:00Z
"""
PUBLIC = 'leaderboard = "public"\n'


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DEMO, tmp_path / "task")


def edit(path, change):
    path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")


def test_all_31_real_systems_get_their_expected_scores(data):
    assert len(import_task(data / "wmt21").entries) == 31
    run_jobs("scoring")
    client = api_client(User.objects.create_superuser("operator"))
    for track in ("en-ja", "ja-en"):
        board = client.get(f"/api/v1/tasks/wmt21/tracks/{track}/leaderboard").json()
        rows = {row["team"]: row for row in board["rows"]}
        for expected in csv.DictReader((data / "wmt21" / track / "expected.csv").open()):
            row = rows[expected.pop("name")]
            expected.pop("bleu_char", None)
            for metric, value in expected.items():
                assert row[metric] == pytest.approx(float(value), abs=1e-6)


def test_sources_that_are_another_tracks_references_are_reported(data):
    warnings = import_task(data / "kyoto").warnings
    assert any("sources of en-ja are references of ja-en" in warning for warning in warnings)


def test_importing_again_enters_nothing_twice_and_rescores_what_changed(folder):
    import_task(folder)
    run_jobs("scoring")
    edit(folder / "ja-en/reference.txt", lambda text: f"Indeed, {text}")
    assert import_task(folder).entries == []
    assert {entry.test_set.track.slug for entry in Submission.objects.pending()} == {"ja-en"}


def test_edits_made_on_the_site_are_not_overwritten_unasked(folder, organiser):
    import_task(folder)
    Texts.objects.update(revised_by=organiser)
    with pytest.raises(InputError, match="--overwrite"):
        import_task(folder)


@pytest.mark.parametrize(
    ("page", "fields", "named"),
    [
        ("phases/dev/", {"leaderboard": "blind"}, "leaderboard of phase dev"),
        ("phases/dev/", {"closes": "2020-03-01T23:59"}, "closes of phase dev"),
        ("phases/dev/", {"slug": "trial"}, "phase dev was deleted or renamed"),
        ("new-phase/", {"slug": "extra"}, "closes of phase extra"),
        ("edit/", {"title": "Renamed"}, "title of task"),
    ],
)
def test_nor_are_settings(folder, organiser, client_of, page, fields, named):
    edit(folder / "task.toml", lambda text: text + PHASES.replace("total", PUBLIC + "total"))
    task = import_task(folder).task
    task.organisers.add(organiser)
    desk, address = client_of(organiser), f"/tasks/demo/organise/{page}"
    assert desk.post(address, form_fields(desk.get(address)) | fields).status_code == 302
    with pytest.raises(InputError, match=f"{named}.*--overwrite"):
        import_task(folder)
    import_task(folder, overwrite=True)
    dev = task.phases.get(slug="dev")
    assert (dev.leaderboard, dev.show(dev.closes)) == ("public", "2020-02-01 23:59 AoE")
    import_task(folder)


def test_the_folder_can_change_what_the_site_left_alone(folder, organiser):
    edit(folder / "task.toml", lambda text: text + PHASES)
    task = import_task(folder).task
    task.organisers.add(organiser)
    save_phase(Viewer(organiser, task), task.phases.get(), leaderboard="blind")
    edit(folder / "task.toml", lambda text: text.replace("total_limit = 3", "total_limit = 4"))
    phase = import_task(folder).task.phases.get()
    assert (phase.total_limit, phase.leaderboard) == (4, "blind")


def test_reports_ter_adds_the_metric_and_takes_it_out(folder):
    edit(folder / "task.toml", lambda text: text + "reports_ter = true\n")
    assert "ter" in import_task(folder).task.tracks.get(slug="ja-en").metrics
    edit(folder / "task.toml", lambda text: text.replace("ter = true", "ter = false"))
    assert "ter" not in import_task(folder).task.tracks.get(slug="ja-en").metrics


def test_a_changed_licence_must_be_accepted_again(folder):
    edit(folder / "task.toml", lambda text: 'licence = "Be fair."\n' + text)
    task = import_task(folder).task
    member = join(task, "member", "Arashi")
    set_password(member, "seven-old-bridges")
    member.memberships.update(licence_accepted_at=timezone.now())
    assert not Viewer(member, import_task(folder).task).must_accept_licence
    edit(folder / "task.toml", lambda text: text.replace("Be fair.", "Be kind."))
    assert Viewer(member, import_task(folder).task).must_accept_licence


def test_a_phase_does_not_fall_back_on_a_later_ones_data(folder):
    edit(folder / "task.toml", lambda text: text + PHASES + LATER)
    with pytest.raises(InputError, match="In ja-en, the phase dev would hand out the data of test"):
        import_task(folder)
    edit(folder / "task.toml", lambda text: text.replace(LATER, "[phases.tracks.ja-en]" + LATER))
    with pytest.raises(InputError, match="en-ja · dev and ja-en · test have 100%"):
        import_task(folder)
    own = {"reference.txt": "A bridge.", "source.txt": "橋。", "term-pairs.jsonl": "[]"}
    for name, line in own.items():
        (folder / name).write_text(line + "\n", encoding="utf-8")
    edit(
        folder / "task.toml",
        lambda text: text.replace(PHASES, PHASES.replace('"ja-en/', '"')),
    )
    dev = import_task(folder).task.phases.get(slug="dev")
    assert [each.track.slug for each in dev.test_sets.all()] == ["en-ja"]


def test_data_that_is_named_for_both_phases_is_shared(folder):
    named = '[phases.tracks.ja-en]\nsource = "ja-en/source.txt"\nreference = "ja-en/reference.txt"'
    edit(folder / "task.toml", lambda text: text + PHASES + named + LATER + named)
    assert import_task(folder).task.tracks.get(slug="ja-en").test_sets.count() == 2


@pytest.mark.parametrize(("line", "limit"), [("", 10), ('daily_limit = "None"\n', None)])
def test_a_phase_takes_ten_uploads_a_day_unless_told(folder, line, limit):
    assert import_task(folder).task.phases.get().daily_limit == 10
    edit(folder / "task.toml", lambda text: text + PHASES.replace("total", line + "total"))
    assert import_task(folder).task.phases.get(slug="dev").daily_limit == limit


def test_a_phase_has_its_limits_zone_and_own_data(folder):
    edit(folder / "task.toml", lambda text: text + PHASES)
    phase = import_task(folder).task.phases.get()
    assert (phase.total_limit, phase.show(phase.closes)) == (3, "2020-02-01 23:59 AoE")
    assert phase.show(phase.opens) == "2019-12-31 03:00 AoE"
    entries = {each.track.slug: each.submissions.count() for each in phase.test_sets.all()}
    assert entries == {"en-ja": 0, "ja-en": 4}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("title =", "titel =", "titel"),
        ('slug = "demo"', "slug = demo", "line 1"),
        ('slug = "ja-en"', 'slug = "en-ja"', "used twice"),
        ('source_language = "en"', 'source_language = "jpn"', "two languages"),
        ("ja-en/systems", "nowhere", "no such folder"),
        ("ja-en/reference.txt", "absent.txt", "absent.txt"),
        ("23:59:00-12:00", "23:59:00", "phases #1 closes: .*timezone"),
    ],
)
def test_a_faulty_folder_names_the_cause_and_imports_nothing(folder, old, new, cause):
    edit(folder / "task.toml", lambda text: (text + PHASES).replace(old, new))
    with pytest.raises(InputError, match=cause):
        import_task(folder)
    assert not Task.objects.exists()
