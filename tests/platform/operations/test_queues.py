import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.world import change, run_jobs, submit
from yakugo.messages import Message
from yakugo_platform.accounts.models import User
from yakugo_platform.jobs.kinds import KINDS
from yakugo_platform.jobs.models import Job, Worker
from yakugo_platform.jobs.running import fail
from yakugo_platform.jobs.turns import claim_next


@pytest.fixture
def operator(client_of):
    return client_of(User.objects.create_superuser("operator"))


def failed(subject_id, kind="undescribed"):
    return Job.objects.create(
        kind=kind,
        subject_id=subject_id,
        queue="scoring",
        status="failed",
        attempts=3,
        reason=Message("Reason {number}.", number=subject_id).to_json(),
        traceback="<b>A traceback</b>",
        finished_at=timezone.now(),
    )


def add_worker(queue):
    Worker.objects.create(name=queue, queue=queue, has_torch=False, heartbeat_at=timezone.now())


def test_only_the_operator_sees_and_retries_jobs(client, client_of, organiser):
    job = failed(1)
    for visitor, status in [(client, 302), (client_of(organiser), 403)]:
        assert visitor.get("/queues/").status_code == status
        for action in ("retry", "dismiss"):
            assert visitor.post(f"/queues/{action}/{job.pk}/").status_code == status
    assert Job.objects.filter(status="failed", is_dismissed=False).exists()


def test_failures_are_listed_until_their_work_is_queued_again(operator):
    first, _, _ = failed(1), failed(2), failed(3)
    Job.objects.create(kind="undescribed", subject_id=3, queue="scoring", status="done")
    page = operator.get("/queues/").text
    assert [f"Reason {number}." in page for number in (1, 2, 3)] == [True, True, False]
    assert "&lt;b&gt;A traceback" in page
    assert "yakugo worker --queue scoring" in page
    queued = Job.objects.filter(status="queued", attempts=0).order_by("pk")
    assert operator.get(f"/queues/retry/{first.pk}/").status_code == 405
    operator.post(f"/queues/retry/{first.pk}/")
    assert list(queued.values_list("subject_id", flat=True)) == [1]
    operator.post("/queues/retry/")
    assert list(queued.values_list("subject_id", flat=True)) == [1, 2]


@pytest.fixture
def failed_entry(participant, test_set):
    entry = submit(participant, test_set)
    fail(claim_next("scoring", "w"), Message("No."))
    return entry


def retry_all(operator):
    return operator.post("/queues/retry/", follow=True).text


def test_every_kind_of_job_describes_its_subjects():
    assert [name for name, kind in KINDS.items() if not kind.describe] == []
    assert [subject for kind in KINDS.values() for subject in kind.describe([10**9])] == []


def test_a_failure_names_its_task_and_can_be_dismissed(operator, task, failed_entry):
    page = operator.get("/queues/").text
    assert f'href="{failed_entry.get_absolute_url()}">Arashi: System<' in page
    assert f'href="{task.get_absolute_url()}">Kyoto<' in page
    page = operator.post(f"/queues/dismiss/{Job.objects.get().pk}/", follow=True).text
    assert "Arashi" not in page
    assert "nothing left to retry" in retry_all(operator)
    assert task.teams.get().submissions.get().status == "failed"


def test_a_retry_respects_a_freeze(operator, task, failed_entry):
    change(task, frozen_at=timezone.now())
    assert ">Retry<" not in operator.get("/queues/").text
    assert "results are frozen" in retry_all(operator)
    assert Job.objects.get().status == "failed"


def test_a_retry_lets_no_team_past_its_quota(operator, participant, phase, test_set, failed_entry):
    change(phase, total_limit=1)
    second = submit(participant, test_set)
    assert "upload limit" in retry_all(operator)
    fail(claim_next("scoring", "w"), Message("No."))
    page = retry_all(operator)
    assert "1 job is queued again" in page and "1 job is not retried" in page
    run_jobs()
    statuses = dict(test_set.submissions.values_list("pk", "status"))
    assert statuses == {failed_entry.pk: "scored", second.pk: "failed"}


def test_a_job_whose_subject_is_gone_is_not_retried(operator):
    failed(10**9, "score")
    assert "1 job is not retried. What this job worked on has been deleted" in retry_all(operator)


def test_queries_do_not_grow_with_the_jobs(operator, django_assert_num_queries):
    failed(0)
    with CaptureQueriesContext(connection) as few:
        operator.get("/queues/")
    count = len(few)
    for number in range(1, 30):
        failed(number)
    add_worker("scoring")
    with django_assert_num_queries(count):
        operator.get("/queues/")


def test_health_is_degraded_while_a_queue_needs_a_worker(client):
    assert client.get("/health/").json()["status"] == "degraded"
    add_worker("scoring")
    add_worker("analysis")
    assert client.get("/health/").json()["status"] == "ok"
    Job.objects.create(kind="baseline", subject_id=1, queue="gpu")
    health = client.get("/health/").json()
    assert (health["status"], health["queues"]["gpu"]) == ("degraded", {"workers": 0, "queued": 1})
