"""WMT25's terminology task through the site, on its real files. Here because it is slow."""

import csv
import io
import json
import lzma
import shlex
import time
from pathlib import Path
from statistics import mean
from zipfile import ZipFile

import pytest
from django.test import Client

from tests.platform.world import api_client, attachment, join, run_jobs, scored_entry
from yakugo.terms import any_of
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.presets import preset_settings
from yakugo_platform.organising.setting_up import add_track, create_task
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.organising.test_data import parts_of, set_texts
from yakugo_platform.release.freezing import freeze
from yakugo_platform.tasks.models import Texts

CONDITIONS = ("proper", "random", "noterm")
TRACK = """
[[tracks]]
slug = "en-{target}-{condition}"
source_language = "en"
target_language = "{target}"
preset = "{preset}"
condition = "{condition}"
reference = {reference}
"""
PAGE_SECONDS = 2
"""Of processor time, with nothing cached."""


@pytest.fixture
def operator(db):
    return User.objects.create_superuser("operator")


@pytest.fixture
def desk(operator):
    client = Client()
    client.force_login(operator)
    return client


@pytest.fixture(scope="module")
def documents(data, tmp_path_factory):
    packed, folder = data / "wmt25/documents-en-zh", tmp_path_factory.mktemp("documents")
    (folder / "proper").mkdir()
    for path in packed.rglob("*.xz"):
        unpacked = folder / path.relative_to(packed).with_suffix("")
        unpacked.write_bytes(lzma.decompress(path.read_bytes()))
    return folder


def load(folder, files, target, preset):
    text = 'slug = "wmt25"\ntitle = "WMT25"\n'
    for condition in CONDITIONS:
        reference = json.dumps(str(files / "reference.jsonl"))
        text += TRACK.format(target=target, condition=condition, preset=preset, reference=reference)
        if (files / condition).is_dir():
            text += f"systems = {json.dumps(str(files / condition))}\n"
    (folder / "task.toml").write_text(text)
    imported = import_task(folder)
    run_jobs()
    return imported


def boards(operator, task):
    client, start = api_client(operator), f"/api/v1/tasks/{task.slug}/tracks"
    return [client.get(f"{start}/{track}/leaderboard").json() for track in task.tracks.all()]


def beside_published(boards, folder):
    rows = {row["name"]: row for board in boards for row in board["rows"]}
    published = list(csv.DictReader((folder / "published.csv").read_text().splitlines()))
    assert {each["name"] for each in published} == set(rows)
    return [(rows[each["name"]], each) for each in published]


def assert_the_form_stores_the_same(desk, operator, task, reference, preset):
    other = create_task(operator, "by-form", title="By form")
    start = f"/tasks/{other.slug}/organise/tracks"
    for track in task.tracks.all():
        fields = {"source_language": "en", "target_language": track.target_language}
        fields |= {"slug": track.slug, "preset": preset, "condition": track.condition}
        desk.post(f"/tasks/{other.slug}/organise/new-track/", fields)
        page, chosen = f"{start}/{track}/data/main/", {}
        for _ in ("preview", "store"):
            answer = desk.post(page, chosen | {"references": attachment(reference.read_bytes())})
            chosen = {"store": answer.context and answer.context["fingerprint"]}
        by_folder, by_form = Texts.objects.filter(test_set__track__slug=track.slug).order_by("pk")
        assert parts_of(by_form) == parts_of(by_folder)


def assert_the_archive_scores_the_same(desk, operator, task, folder, yakugo_command):
    freeze(Viewer(operator, task))
    run_jobs()
    with ZipFile(io.BytesIO(desk.get("/tasks/wmt25/organise/release/archive.zip").getvalue())) as z:
        z.extractall(folder)
    assert Path(folder, "wmt25/results/main/summary.tex").exists()
    given = Path(folder, "wmt25/data").glob("*/given-terms")
    assert [path.parent.name.rpartition("-")[2] for path in given] == ["random"]
    lines = Path(folder, "wmt25/README.md").read_text().splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("yakugo score")]
    ranked = [board for board in boards(operator, task) if board["rows"]]
    for board, words in zip(ranked, commands, strict=True):
        again = json.loads(yakugo_command(*words, "--format", "json", cwd=folder / "wmt25").stdout)
        assert again["signature"] == board["signature"]
        for row, system in zip(board["rows"], again["systems"], strict=True):
            for key, interval in row["intervals"].items():
                assert [system[key], *system["intervals"][key]] == pytest.approx(
                    [row[key], *interval]
                )
            assert (system["rank_range"], system["cluster"]) == (row["rank_range"], row["cluster"])


@pytest.mark.parametrize(("target", "tolerance"), [("de", 0.3), ("ru", 0.9)])
def test_the_sentence_tracks_give_the_published_figures(
    data, tmp_path, desk, operator, yakugo_command, target, tolerance
):
    files = data / f"wmt25/en-{target}"
    task = load(tmp_path, files, target, "wmt25").task
    pairs = beside_published(boards(operator, task), files)
    assert len(pairs) == 52
    assert task.teams.count() == len(list((files / "proper").iterdir()))
    for row, published in pairs:
        for key in ("bleu", "chrf++"):
            assert row[key] == pytest.approx(float(published[key]), abs=0.001)
    assert mean(abs(row["term_recall"] - float(p["accuracy"])) for row, p in pairs) < tolerance
    assert_the_form_stores_the_same(desk, operator, task, files / "reference.jsonl", "wmt25")
    assert_the_archive_scores_the_same(desk, operator, task, tmp_path, yakugo_command)


def test_the_documents_give_the_published_figures(
    data, documents, tmp_path, desk, operator, yakugo_command
):
    task = load(tmp_path, documents, "zh", "wmt25-documents").task
    for row, published in beside_published(boards(operator, task), data / "wmt25/documents-en-zh"):
        assert row["chrf++"] == pytest.approx(float(published["chrf++"]), abs=0.05)
        assert row["term_success"] == pytest.approx(float(published["accuracy"]), abs=0.05)

    reference = documents / "reference.jsonl"
    assert_the_form_stores_the_same(desk, operator, task, reference, "wmt25-documents")
    assert_the_archive_scores_the_same(desk, operator, task, tmp_path, yakugo_command)


def joined(path, key):
    """Runs of the real segments as one, so that the longest source has over 55,000 characters."""
    records = [json.loads(line) for line in path.read_text().splitlines()]
    runs = [records[at : at + 12] for at in range(0, len(records), 12)]
    return [" ".join(" ".join(each[key] for each in run).split()) for run in runs], runs


def test_pages_stay_quick_with_whole_reports_as_segments(documents, desk, operator):
    sources, runs = joined(documents / "reference.jsonl", "en")
    longest = sources.index(max(sources, key=len)) + 1
    assert len(sources[longest - 1]) > 55_000
    lists = [[[s, any_of(t)] for s, t in run[0]["proper"].items()] for run in runs]
    texts = Texts(sources=sources, references=[joined(documents / "reference.jsonl", "zh")[0]])
    texts.glossary = {"lists": lists, "of_line": list(range(len(runs)))}
    task = create_task(operator, "reports", title="Reports")
    track = add_track(
        Viewer(operator, task), "en", "zh", **preset_settings("wmt25-documents", "zh")
    )
    test_set = set_texts(track, task.phases.get(), texts, None)
    member, team, track = (
        join(task, "participant", "Arashi"),
        Client(),
        "/tasks/reports/tracks/en-zh",
    )
    team.force_login(member)
    for name in ("Erlendur", "MeGuMa"):
        lines = joined(documents / f"proper/{name}.jsonl", "zh")[0]
        entry = scored_entry(member, test_set, lines).get_absolute_url()
    check = team.post(f"{track}/upload/", {"file": attachment(lines), "check": "on"})["Location"]

    views = ("scores", "terms", f"sentences&sort=line&page={longest}")
    shared = ["/tasks/reports/", f"{track}/", entry, f"{entry}?show=all&page={longest}"]
    shared += [f"{track}/compare/?view={view}" for view in views]
    listed = "/tasks/reports/organise/tracks/en-zh/sentences/"
    own = [f"{track}/compare/?view=ngrams", "/tasks/reports/organise/tracks/"]
    own += [f"{listed}?page={longest}", f"{listed}{longest}/"]
    for client, pages in ((team, [*shared, check]), (desk, shared + own)):
        for page in pages:
            start = time.process_time()
            answer = client.get(page)
            assert answer.status_code == 200, page
            assert time.process_time() - start < PAGE_SECONDS, page
