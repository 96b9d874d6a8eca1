import os
import signal
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.faults.site import OUTPUT, UPLOADS, descendants
from tests.live import stall, wait_for


def kill(*pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def held_attempts(site):
    return site.query(
        "SELECT attempts FROM jobs_job JOIN submissions_submission s ON s.id = subject_id"
        " WHERE kind = 'score' AND s.name = 'held'"
    )


def test_a_worker_killed_in_mid_job(site):
    with site.serving():
        with site.traffic():
            kill(site.hold_a_job())
            site.let_go()
        site.assert_nothing_lost()
    assert held_attempts(site) == [(2,)]


def test_a_worker_whose_machine_is_lost(site):
    with site.serving("--web-only"), site.running("sweeper"), site.running("worker") as machine:
        with site.traffic():
            site.hold_a_job()
            kill(machine.pid, *descendants(machine.pid))
            site.let_go()
        with site.running("worker"):
            site.assert_nothing_lost()
    assert held_attempts(site) == [(2,)]


def test_a_job_that_kills_its_worker_each_time(site):
    with site.serving():
        with site.traffic():
            poison = site.upload("poison").json()["id"]
        site.assert_nothing_lost(failed=[poison])
        headers = {"Authorization": f"Bearer {site.keys['token']}"}
        entry = site.client.get(f"{site.url}/api/v1/submissions/{poison}", headers=headers).json()
    assert "worker died on each of 3 attempts" in entry["error"]


def test_c_code_neither_starves_the_heartbeat_nor_outlasts_the_time_limit(new_site):
    site = new_site("embedded", YAKUGO_SCORING_SECONDS="2")
    with site.serving():
        site.settle()
        endless = site.upload("endless").json()["id"]
        job = f"FROM jobs_job j WHERE kind = 'score' AND subject_id = {endless}"
        wait_for(lambda: site.query(f"SELECT 1 FROM jobs_worker WHERE job_id IN (SELECT id {job})"))
        with site.traffic():
            pass
        site.assert_nothing_lost(failed=[endless])
    [(attempts, reason)] = site.query(f"SELECT attempts, reason {job}")
    assert (attempts, "stopped at the limit" in reason) == (1, True)


def half_an_upload(site):
    whole = site.upload_request("half")
    # All its lines have begun, so it would pass for a whole file.
    return stall(site.url, whole[: whole.index(OUTPUT) + len(OUTPUT) - 10])


def test_the_web_server_killed_in_mid_upload(site):
    with site.serving("--web-only") as web, site.running("worker"), site.running("sweeper"):
        with site.traffic():
            half_an_upload(site).close()
            for _ in range(2):
                with half_an_upload(site):
                    rated = len(site.ratings)
                    wait_for(lambda rated=rated: len(site.ratings) > rated + 2)
                    kill(*descendants(web.pid))
        site.assert_nothing_lost()
    assert not site.query("SELECT 1 FROM submissions_submission WHERE name = 'half'")


def test_a_refusal_reaches_a_client_that_is_still_sending(new_site):
    site = new_site("embedded")
    with site.serving("--web-only"):
        # Unlike httpx, urllib and nginx give up at once if the server hangs up.
        request = Request(
            site.url + UPLOADS, bytes(60 * 10**6), {"Content-Type": "multipart/form-data"}
        )
        with pytest.raises(HTTPError, match="413"):
            build_opener(ProxyHandler({})).open(request)


def test_every_job_delivered_twice(site):
    with site.serving(), site.running("worker"):
        with site.traffic():
            site.hold_a_job()
            site.python(
                "from yakugo_platform.jobs.broker import wake\n"
                "from yakugo_platform.jobs.models import Job\n"
                "for job in [*Job.objects.all()] * 2: wake(job.queue)"
            )
            site.let_go()
        site.assert_nothing_lost()
    assert site.query("SELECT DISTINCT attempts FROM jobs_job") == [(1,)]
