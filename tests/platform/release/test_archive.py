import csv
import io
import json
import shlex
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.utils import timezone

from tests.platform.annotation.campaigns import new_annotator, new_campaign, rate_batch
from tests.platform.human.rated import enter_teams, imported, published
from tests.platform.world import (
    GOOD,
    NEAR_MISS,
    POOR,
    SENTENCES,
    change,
    join,
    run_jobs,
    scored_entry,
    submit,
    viewer_of,
)
from yakugo.formats.files import File
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.participating.uploading import upload
from yakugo_platform.release.models import ArchivePart
from yakugo_platform.tasks.models import Texts

ARCHIVE = "/tasks/kyoto/organise/release/archive.zip"


@pytest.fixture
def unpack(act, desk, tmp_path, monkeypatch):
    """Freeze the task, unpack its archive, and go into its folder."""

    def unpacked():
        act("freeze")
        run_jobs()
        with ZipFile(io.BytesIO(desk.get(ARCHIVE).getvalue())) as archive:
            names = archive.namelist()
            assert len(set(map(str.casefold, names))) == len(names)
            archive.extractall(tmp_path)
        monkeypatch.chdir(tmp_path / "kyoto")

    return unpacked


@pytest.fixture
def run_readme(yakugo_command):
    def run(command):
        lines = Path("README.md").read_text("utf-8").splitlines()
        line = next(line for line in lines if line.startswith(f"yakugo {command} "))
        return json.loads(yakugo_command(*shlex.split(line)[1:], "--format", "json").stdout)

    return run


def stored(path):
    return json.loads(Path(path).read_text("utf-8"))


def table(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8"))))


def score_file(path):
    """As mt-metrics-eval reads one: a block of scores for each system."""
    blocks = {}
    for system, score in map(str.split, Path(path).read_text("utf-8").splitlines()):
        blocks.setdefault(system, []).append(None if score == "None" else float(score))
    return blocks


def test_the_readmes_commands_give_the_same_numbers(unpack, run_readme, organiser, test_set):
    set_scoring(test_set.track, None, tokenize="char", case_sensitive=True, reports_ter=True)
    references = [*SENTENCES.references, NEAR_MISS]
    texts = Texts(sources=SENTENCES.sources, references=references, terms=SENTENCES.terms)
    test_set = set_texts(test_set.track, test_set.phase, texts, None)
    enter_teams(test_set)
    evaluation = published(organiser, imported(organiser, test_set, method="wmt21"))
    unpack()

    board, again = stored("results/main/ja-en/leaderboard.json"), run_readme("score")
    assert again["signature"] == board["signature"]
    for row, system in zip(board["rows"], again["systems"], strict=True):
        keys = [*row["intervals"], "name", "intervals", "rank", "rank_range", "cluster"]
        assert {key: system[key] for key in keys} == {key: row[key] for key in keys}
    tests = [pair["p"] for pair in again["pairs"] if pair["metric"] == "exact_bleu"]
    assert [float(row["p"]) for row in table("results/main/ja-en/significance.csv")] == tests

    ranking = stored("results/main/ja-en/human/ranking.json")["systems"]
    assert run_readme("rank")["systems"] == ranking == evaluation.published["systems"]
    assert "secret-ann" not in Path("results/main/ja-en/human/ratings.csv").read_text()
    correlations = stored("correlations/mean/correlations.json")
    assert run_readme("correlate")["metrics"] == correlations["metrics"]
    assert Path("correlations/mean/exact_bleu.pdf").read_bytes().startswith(b"%PDF")

    scores = score_file("data/main/metric-scores/ja-en/negated_ter-refA.refB.sys.score")
    assert scores == {row["name"]: [-row["ter"]] for row in board["rows"]}
    human = score_file("data/main/human-scores/ja-en.da.seg.score")
    outputs = {path.stem for path in Path("data/main/system-outputs/ja-en").iterdir()}
    assert set(human) == outputs == {*scores, "refA"}
    assert human["Arashi"] == sorted(human["Arashi"], reverse=True)


def test_an_unpublished_campaign_is_included(unpack, organiser, test_set, scored, rival):
    scored_entry(rival, test_set, POOR)
    campaign = new_campaign(organiser, test_set, sentences=2)
    rate_batch(new_annotator(organiser, campaign, "A1"))
    scored_entry(rival, test_set, NEAR_MISS, "Later")
    unpack()
    human = score_file("data/main/human-scores/ja-en.da.seg.score")
    assert set(human) == {"Arashi-System", "Katsura-System", "refA"}
    loading = 'EvalSet("main", "ja-en", True, MetaInfo("refA", {"sys": "da", "seg": "da"}, '
    assert loading in Path("README.md").read_text("utf-8")
    assert [scores.count(None) for scores in human.values()] == [1, 1, 1]
    assert score_file("data/main/metric-scores/ja-en/exact_match-refA.seg.score") == {
        "Arashi-System": [100, 100, 100],
        "Katsura-System": [0, 0, 100],
        "Katsura-Later": [0, 100, 100],
    }


def test_every_entry_is_kept_under_a_safe_name(unpack, task, participant, test_set):
    data = "\r\n".join([r"\"Kinkaku-ji\"", *GOOD[1:]]).encode("utf-8-sig")
    upload(viewer_of(participant, test_set), test_set, File("../out.TXT", data), "=SUM(1)")
    withdrawn = scored_entry(participant, test_set, POOR, "../x")
    change(withdrawn, withdrawn_at=timezone.now())
    for number, name in enumerate(["A+B", "a b", r"$\x$ 50%_x"]):
        submit(join(task, f"user{number}", name), test_set, name=name)
    run_jobs()
    unpack()
    rows = {row["name"]: row for row in table("entries/main/ja-en/entries.csv")}
    assert Path(rows["'=SUM(1)"]["upload"]).read_bytes() == data
    assert rows["../x"]["status"] == "withdrawn"
    assert Path(rows["../x"]["output"]).read_text().splitlines() == POOR
    outputs = {path.stem for path in Path("data/main/system-outputs/ja-en").iterdir()}
    assert outputs == {"A-B", "a-b-2", "x-50-_x", "Arashi-SUM-1"}
    assert r"50\%\_x" in Path("results/main/ja-en/leaderboard.tex").read_text()
    assert b"/Type3" not in Path("results/main/ja-en/leaderboard.pdf").read_bytes()


def test_tracks_of_one_language_pair_stay_apart(unpack, task, phase, test_set):
    twin = task.tracks.create(slug="JA-EN", source_language="ja", target_language="en")
    set_texts(twin, phase, SENTENCES, None)
    unpack()
    for collection in ("main.ja-en", "main.JA-EN-2"):
        for path in ("sources/ja-en.txt", "documents/ja-en.docs", "references/ja-en.refA.txt"):
            assert Path("data", collection, path).read_text("utf-8").count("\n") == 3


def test_the_archive_is_only_of_frozen_results(act, desk, task, test_set):
    assert "Freeze the results first" in desk.get(ARCHIVE).text
    act("freeze")
    assert "not ready" in desk.get(ARCHIVE).text
    run_jobs()
    download = desk.get(ARCHIVE)
    assert len(download.getvalue()) == int(download["Content-Length"])
    download = desk.get(ARCHIVE)
    act("unfreeze")
    assert download.getvalue() == b""
    assert not ArchivePart.objects.exists()


def test_a_new_licence_needs_a_new_archive(act, desk, task, test_set):
    act("freeze")
    run_jobs()
    change(task, licence="Be kind.")
    assert "Make the archive" in desk.get("/tasks/kyoto/organise/release/").text
    act("archive")
    run_jobs()
    assert b"Be kind." in ZipFile(io.BytesIO(desk.get(ARCHIVE).getvalue())).read("kyoto/README.md")
    assert task.archives.count() == 1


def test_a_lone_cr_ends_no_line_for_other_readers(unpack, run_readme, participant, test_set):
    entry = scored_entry(participant, test_set, [GOOD[0], "The Kamo\rRiver flows.", GOOD[2]])
    unpack()
    with Path("data/main/system-outputs/ja-en/Arashi-System.txt").open() as lines:
        assert len(list(lines)) == 3
    assert run_readme("score")["systems"][0].items() >= entry.scores.items()
