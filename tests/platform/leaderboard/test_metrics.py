"""A track's own metrics, and one that the catalogue did not have."""

import csv
import io
import shlex

import numpy as np
import pytest
from django.urls import reverse

import yakugo
from tests.platform.forms import form_fields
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
)
from yakugo.messages import InputError, Message
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.metric import Exact, Metric
from yakugo_platform.organising.task_file import read_task_file
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.submissions.reproducing import score_command

PAGE = "/tasks/kyoto/tracks/ja-en/"
API = "/api/v1/tasks/kyoto/tracks/ja-en/leaderboard"


class LengthError(Metric):
    key = "length_error"
    title = "Length error"
    description = Message("How far the length is from the reference's.")
    higher_is_better = False
    signature = "unit:chars"
    worst = 1.0

    def index(self, block):
        return np.array(list(map(len, block.references[0])))

    def measure(self, output, index):
        return abs(np.array(list(map(len, output.lines))) / index - 1)


@pytest.fixture
def new_metrics(monkeypatch):
    for metric in (LengthError(), Exact(LengthError())):
        monkeypatch.setitem(METRICS, metric.key, metric)


@pytest.fixture
def settings_page(test_set):
    return reverse("organising:tracks_scoring", args=["kyoto", "ja-en"])


def test_a_new_metric_is_one_class_and_one_line(
    new_metrics, task, test_set, client, organiser, client_of, settings_page
):
    outputs = {"Poor": POOR, "Good": GOOD}
    report = yakugo.score(
        outputs, SENTENCES.references, SENTENCES.terms, "en", rank_by="length-error"
    )
    errors = [abs(len(a) / len(b) - 1) for a, b in zip(GOOD, SENTENCES.references[0], strict=True)]
    best = report.ranked()[0]
    assert (best.name, best.scores["length_error"]) == ("Good", pytest.approx(np.mean(errors)))
    assert "|unit:chars|" in report.signature

    for name, lines in outputs.items():
        scored_entry(join(task, name, name), test_set, lines)
    browser = client_of(organiser)
    chosen = {"official_metric": "length_error", "metrics": ["chrf"]}
    browser.post(settings_page, form_fields(browser.get(settings_page)) | chosen)
    run_jobs()
    board = browser.get(API).json()
    assert [(row["rank"], row["team"]) for row in board["rows"]] == [(1, "Good"), (2, "Poor")]
    assert (board["official_metric"], board["signature"]) == ("length_error", report.signature)
    assert board["rows"][0]["intervals"]["length_error"] == pytest.approx(
        best.intervals["length_error"]
    )
    assert "chrF against Length error (lower is better)" in client.get(PAGE).text
    header = next(csv.reader(io.StringIO(client.get(f"{PAGE}leaderboard.csv").text)))
    assert header[3:6] == ["length_error", "chrf", "cluster"]
    assert client.get(f"{PAGE}compare/").context["rows"][0]["key"] == "length_error"
    assert ["official_metric", "exact_bleu", "length_error"] in task.log.latest("pk").changes


def test_behind_the_filter_a_failing_sentence_gets_the_worst_score(new_metrics):
    metrics = ["length_error", "exact_length_error"]
    scorer = yakugo.Scorer(SENTENCES.references, SENTENCES.terms, "en", metrics=metrics)
    statistics = scorer.statistics(NEAR_MISS)
    plain = statistics.sentence_scores("length_error").tolist()
    assert statistics.sentence_scores("exact_length_error").tolist() == [1, *plain[1:]]


def test_a_slow_official_metric_keeps_off_the_scoring_queue(participant, test_set):
    set_scoring(test_set.track, None, official_metric="ter")
    test_set.refresh_from_db()
    entry = submit(participant, test_set, NEAR_MISS)
    run_jobs("scoring")
    entry.refresh_from_db()
    assert entry.is_pending
    run_jobs("analysis")
    entry.refresh_from_db()
    assert 0 < entry.mended_scores["ter"] < entry.scores["ter"]
    assert shlex.split(score_command(entry.test_set))[-2:] == ["--rank-by", "ter"]


def test_a_line_too_long_for_ter_costs_an_entry_no_other_score(participant, test_set, client_of):
    set_scoring(test_set.track, None, reports_ter=True)
    test_set.refresh_from_db()
    entry = scored_entry(participant, test_set, [*GOOD[:2], "stone " * 600])
    assert set(test_set.track.metric_keys) - set(entry.scores) == {"ter"}
    assert (
        "TER cannot be computed: line 3"
        in client_of(participant).get(entry.get_absolute_url()).text
    )
    set_scoring(test_set.track, None, reports_ter=False)
    run_jobs()
    assert "TER" not in client_of(participant).get(entry.get_absolute_url()).text


def test_an_entry_that_the_official_metric_refuses_returns_with_another(participant, test_set):
    entry = scored_entry(participant, test_set, [*GOOD[:2], "stone " * 600])
    for metric, status in (("ter", "failed"), ("chrf", "scored")):
        set_scoring(test_set.track, None, official_metric=metric)
        run_jobs()
        entry.refresh_from_db()
        assert (entry.status, "limit" in str(entry.failure)) == (status, status == "failed")


def test_a_stale_form_undoes_nothing(test_set, organiser, client_of, settings_page):
    browser = client_of(organiser)
    stale = form_fields(browser.get(settings_page))
    set_scoring(test_set.track, None, official_metric="chrf", metrics=["bleu"])
    again = browser.post(settings_page, stale | {"tokenize": "intl"})
    assert "Nothing was saved" in again.text
    browser.post(settings_page, form_fields(again))
    test_set.track.refresh_from_db()
    assert (test_set.track.metric_keys, test_set.track.tokenize) == (["chrf", "bleu"], "intl")


def test_an_organiser_is_told_of_a_tokeniser_that_cannot_split_the_language(
    test_set, organiser, client_of, settings_page
):
    change(test_set.track, tokenize="13a")
    assert "cannot split" not in client_of(organiser).get(settings_page).text
    change(test_set.track, target_language="ko")
    assert "Choose ko-mecab" in client_of(organiser).get(settings_page).text


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('metrics = ["comet"]', "not a metric"),
        ('metrics = ["chrf"]', "as official_metric"),
        ('official_metric = "brevity-penalty"', "cannot rank"),
    ],
)
def test_task_toml_checks_its_metrics(tmp_path, lines, cause):
    track = 'slug = "a"\nsource_language = "ja"\ntarget_language = "en"'
    (tmp_path / "task.toml").write_text(f'slug = "a"\ntitle = "A"\n[[tracks]]\n{track}\n{lines}')
    with pytest.raises(InputError, match=cause):
        read_task_file(tmp_path / "task.toml")
