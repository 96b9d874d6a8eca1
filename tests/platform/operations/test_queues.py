import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from yakugo.messages import Message
from yakugo_platform.accounts.models import User
from yakugo_platform.jobs.models import Job, Worker


@pytest.fixture
def operator(client_of):
    return client_of(User.objects.create_superuser("operator"))


def failed(subject_id):
    return Job.objects.create(
        kind="score",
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
        assert visitor.post(f"/queues/retry/{job.pk}/").status_code == status
    assert Job.objects.get().status == "failed"


def test_failures_are_listed_until_their_work_is_queued_again(operator):
    first, _, _ = failed(1), failed(2), failed(3)
    Job.objects.create(kind="score", subject_id=3, queue="scoring", status="done")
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
