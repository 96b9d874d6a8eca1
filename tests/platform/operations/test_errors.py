import logging

import pytest
from django.db import Error, OperationalError, connection, transaction

from tests.live import ROOT, LiveSite
from tests.platform.world import api_client
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.operations.logs import Formatter

CODE = "q3-Zr_0k8mWv1TnB7yLx5cHd2fJs9aGe"


def failing_queries(error):
    def fail(*query):
        raise error

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError("a secret"), 503, "cannot reach its database"),
        (OSError(28, "a secret"), 503, "disk is full"),
        (KeyError("a secret"), 500, "internal error"),
    ],
)
def test_errors_are_explained_without_the_database(participant, client_of, error, status, words):
    person, program = client_of(participant), api_client(participant)
    person.raise_request_exception = program.raise_request_exception = False
    with failing_queries(error):
        page, reply = person.get("/"), program.get("/api/v1/submissions/1")
    assert (page.status_code, reply.status_code) == (status, status)
    assert words in page.text and words in reply.json()["detail"]
    assert "a secret" not in page.text + reply.text


def test_health_is_down_without_the_database(client):
    with failing_queries(OperationalError()):
        assert client.get("/health/").status_code == 503


def test_a_wrong_query_is_no_outage():
    with pytest.raises(Error) as raised, transaction.atomic():
        connection.cursor().execute("SELECT nothing_at_all FROM jobs_job")
    assert not is_outage(raised.value)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("POST /annotate/{}/answers/", CODE),
        ("/accounts/login/?next=%2Finvitations%2F{}%2F", CODE),
        ("/accounts/password/reset/key/{}/", "1-cz4f2a-0123456789abcdef0123456789abcdef"),
        ("/accounts/confirm-email/{}/", "MQ:1tQx2b:" + CODE),
        ("Bearer {}", "ykg_" + CODE),
        ("/tasks/wat-2027-restricted-translation/{}/", None),
    ],
)
def test_the_log_hides_secrets_and_nothing_else(line, secret):
    record = logging.makeLogRecord({"msg": "%s", "args": (line.format(secret or "team"),)})
    assert Formatter().format(record) == line.format("[hidden]" if secret else "team")


def test_an_https_site_passes_the_deployment_checks(tmp_path):
    site = LiveSite(tmp_path, YAKUGO_URL="https://task.example.org")
    report = site.script(ROOT / "manage.py", "check", "--deploy", "--fail-level", "DEBUG")
    assert report == "System check identified no issues (0 silenced)."
