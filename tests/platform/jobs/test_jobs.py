from contextlib import suppress
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import OperationalError
from django.utils import timezone

from tests.platform.world import GOOD, change, join, run_jobs, submit
from yakugo.messages import InputError
from yakugo_platform.jobs import sweeper
from yakugo_platform.jobs.kinds import KINDS, job, retry
from yakugo_platform.jobs.models import Job, Queue, Worker
from yakugo_platform.jobs.running import attempt, hand_back, run_job
from yakugo_platform.jobs.sweeper import MAX_ATTEMPTS, sweep_abandoned, sweep_undelivered
from yakugo_platform.jobs.turns import claim_next
from yakugo_platform.submissions.jobs import score_submission
from yakugo_platform.submissions.models import Submission


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


@pytest.fixture
def declare():
    yield job("trial", Queue.SCORING)
    del KINDS["trial"]


@pytest.fixture
def worker():
    return Worker.objects.create(name="w", queue="scoring", has_torch=False, heartbeat_at=ago(0))


def test_a_job_delivered_twice_runs_once(declare):
    calls = []
    kind = declare(lambda subject, progress: calls.append(subject))
    queued = kind.enqueue(7)
    assert kind.enqueue(7) == queued
    run_job(queued.pk)
    run_job(queued.pk)
    assert calls == [7]


def test_a_cancelled_job_stops_at_its_next_report(declare):
    steps = []

    @declare
    def count(subject, progress):
        count.cancel(subject)
        progress(1, 2)
        steps.append("went on")

    run_job(count.enqueue(1).pk)
    assert (steps, count.latest(1).status) == ([], "cancelled")


def test_a_scorer_that_raises_gives_a_reason_and_can_be_retried(participant, test_set):
    entry = submit(participant, test_set)
    text = entry.upload.text
    change(entry.upload, text="One line, where the test set has three")
    run_jobs()
    entry.refresh_from_db()
    assert entry.status == "failed"
    assert entry.failure["values"]["expected"] == 3
    assert test_set.submissions.ranked_ids() == []
    change(entry.upload, text=text)
    retry(score_submission.latest(entry.pk))
    run_jobs()
    assert test_set.submissions.ranked_ids() == [entry.pk]


def test_a_crash_keeps_its_traceback_from_the_user(declare):
    kind = declare(lambda subject, progress: {}["a secret"])
    run_job(kind.enqueue(1).pk)
    assert "a secret" in kind.latest(1).traceback
    assert "a secret" not in str(kind.latest(1).reason)


def test_work_that_never_ends_is_stopped_with_a_reason(declare):
    @declare
    def spin(subject, progress):
        while True:
            with suppress(Exception):
                sum(range(10**5))

    run_job(spin.enqueue(1).pk, most_seconds=0.05)
    assert (spin.latest(1).status, spin.latest(1).reason["values"]) == ("failed", {"seconds": 0.05})


def test_an_outage_costs_no_attempt(declare):
    @declare
    def cut_off(subject, progress):
        raise OperationalError

    queued = cut_off.enqueue(1)
    with pytest.raises(OperationalError):
        run_job(queued.pk, "w")
    hand_back("w")
    assert (cut_off.latest(1).status, cut_off.latest(1).attempts) == ("queued", 0)


def test_an_abandoned_job_is_queued_again_until_it_has_had_its_attempts(participant, test_set):
    submit(participant, test_set)
    Job.objects.update(status="running", attempts=1, started_at=ago(60))
    sweep_abandoned()
    assert Job.objects.get().status == "queued"
    Job.objects.update(status="running", attempts=MAX_ATTEMPTS)
    sweep_abandoned()
    assert "worker died" in Submission.objects.get(status="failed").failure["template"]


def test_a_job_is_left_to_its_living_worker_only_while_that_runs_it(declare, worker):
    running = declare(lambda subject, progress: None).enqueue(1)
    change(running, status="running", attempts=1, worker="w", started_at=ago(60))
    change(worker, job_id=running.pk)
    sweep_abandoned()
    assert Job.objects.get().status == "running"
    change(worker, job_id=None)
    sweep_abandoned()
    assert Job.objects.get().status == "queued"


def test_a_failure_is_kept_though_its_worker_was_taken_for_dead(declare):
    @declare
    def slow(subject, progress):
        Job.objects.update(started_at=ago(60))
        sweep_abandoned()
        assert slow.latest(1).status == "queued"
        raise InputError("No.")

    run_job(slow.enqueue(1).pk)
    assert (slow.latest(1).status, slow.latest(1).reason["template"]) == ("failed", "No.")


def test_only_an_idle_worker_is_woken(declare, worker, monkeypatch):
    monkeypatch.setattr(sweeper, "wake", (woken := []).append)
    kind = declare(lambda subject, progress: None)
    kind.enqueue(1), kind.enqueue(2)
    running = claim_next("scoring", "w")
    sweep_undelivered()
    assert woken == []
    attempt(running, None)
    sweep_undelivered()
    assert woken == ["scoring"]


def test_parties_take_turns(declare, worker):
    order = []
    kind = declare(lambda subject, progress: order.append(subject))
    for subject in (10, 11, 12, 13, 20, 21, 30):
        kind.enqueue(subject, party=f"team {subject // 10}")
    while claimed := claim_next("scoring", "w"):
        attempt(claimed, None)
    assert order == [10, 20, 30, 11, 21, 12, 13]


def test_a_party_leaves_one_worker_to_the_others(declare):
    for name in "abc":
        Worker.objects.create(name=name, queue="scoring", has_torch=False, heartbeat_at=ago(0))
    kind = declare(lambda subject, progress: None)
    for subject in range(3):
        kind.enqueue(subject, party="team 1")
    assert [bool(claim_next("scoring", name)) for name in "abc"] == [True, True, False]
    assert kind.enqueue(9, party="team 2") == claim_next("scoring", "c")


def test_two_teams_slow_uploads_leave_a_worker_to_a_third(participant, rival, test_set):
    for name in "ab":
        Worker.objects.create(name=name, queue="scoring", has_torch=False, heartbeat_at=ago(0))
    for account in (participant, rival):
        submit(account, test_set, [line + " again" * 2000 for line in GOOD])
    assert [bool(claim_next("scoring", name)) for name in "ab"] == [True, False]
    quick = submit(join(test_set.track.task, "third", "Third"), test_set)
    assert claim_next("scoring", "b").subject_id == quick.pk


@pytest.mark.parametrize(
    ("cause", "shown"),
    [
        ("No such file: '/srv/models/big/model.json'", "No such file: 'model.json'"),
        ("{folder}/my models/big has no vocabulary", "big has no vocabulary"),
        ("In (~/.cache/hub/x) or ../models/y", "In (x) or y"),
        ("km/h/s, org/name and https://example.org/a/b", None),
    ],
)
def test_only_the_operator_sees_a_path(declare, settings, tmp_path, cause, shown):
    (model := tmp_path / "my models" / "big").mkdir(parents=True)
    settings.BASELINE_MODELS = [f"large={model}", "org/name"]
    cause = cause.format(folder=tmp_path)

    @declare
    def refuse(subject, progress):
        raise InputError("{cause}", cause=cause)

    run_job(refuse.enqueue(1).pk)
    assert refuse.latest(1).reason["values"] == {"cause": shown or cause}
    assert refuse.latest(1).traceback == (cause if shown else "")


def test_upgrading_hides_the_paths_in_stored_failures():
    reason = InputError("{folder} is no model.", folder="/srv/models/big").message
    Job.objects.create(kind="baseline", subject_id=1, status="failed", reason=reason.to_json())
    import_module("yakugo_platform.jobs.migrations.0003_hide_paths").hide_paths(apps, None)
    stored = Job.objects.get()
    assert (stored.reason["values"], stored.traceback) == ({"folder": "big"}, str(reason))
