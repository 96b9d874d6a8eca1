from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from tests.platform.world import change, run_jobs, submit
from yakugo_platform.jobs.kinds import KINDS, job, retry
from yakugo_platform.jobs.models import Job, Queue, Worker
from yakugo_platform.jobs.running import hand_back, run_job
from yakugo_platform.jobs.sweeper import MAX_ATTEMPTS, sweep_abandoned, sweep_undelivered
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
            pass

    run_job(spin.enqueue(1).pk, most_seconds=0.05)
    assert (spin.latest(1).status, spin.latest(1).reason["values"]) == ("failed", {"seconds": 0.05})


def test_an_outage_costs_no_attempt(declare):
    @declare
    def cut_off(subject, progress):
        raise OperationalError

    queued = cut_off.enqueue(1)
    with pytest.raises(OperationalError):
        run_job(queued.pk, "w")
    hand_back(queued.pk, "w")
    assert (cut_off.latest(1).status, cut_off.latest(1).attempts) == ("queued", 0)


def test_an_abandoned_job_is_queued_again_until_it_has_had_its_attempts(participant, test_set):
    submit(participant, test_set)
    Job.objects.update(status="running", attempts=1, heartbeat_at=ago(60))
    sweep_abandoned()
    assert Job.objects.get().status == "queued"
    Job.objects.update(status="running", attempts=MAX_ATTEMPTS)
    sweep_abandoned()
    assert "worker died" in Submission.objects.get(status="failed").failure["template"]


def test_a_lost_message_is_sent_again_but_a_waiting_one_is_not(declare, worker):
    kind = declare(lambda subject, progress: None)
    lost, running, waiting = (kind.enqueue(subject) for subject in range(3))
    change(lost, dispatched_at=ago(60))
    change(running, dispatched_at=ago(50), status="running", attempts=1, worker="w")
    change(running, heartbeat_at=ago(0))
    change(waiting, dispatched_at=ago(40))
    sweep_undelivered()
    assert list(Job.objects.filter(dispatched_at__gt=ago(10))) == [lost]
    change(running, status="done")
    sweep_undelivered()
    assert set(Job.objects.filter(dispatched_at__gt=ago(10))) == {lost, waiting}
