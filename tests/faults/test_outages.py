import resource
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.faults.site import descendants
from tests.live import wait_for
from tests.services import Postgres


def health(site):
    return site.client.get(f"{site.url}/health/").json()


def assert_refused_clearly(site):
    response = wait_for(
        lambda: (sent := site.upload()) is not None and sent.status_code != 202 and sent
    )
    assert response.status_code == 503
    assert "Try again" in response.json()["detail"]


def test_redis_stopped_and_started_empty(new_site, redis):
    site = new_site("services")
    with site.serving():
        with site.traffic():
            site.hold_a_job()
            assert site.upload("its message is lost").status_code == 202
            redis.stop()
            site.let_go()
            taken = len(site.entries)
            wait_for(lambda: len(site.entries) > taken + 10)
            assert (health(site)["status"], health(site)["broker"]) == ("degraded", False)
            redis.start()
        site.assert_nothing_lost()
    assert 503 not in site.statuses


def test_postgresql_crashed_and_restarted(new_site, postgres):
    site = new_site("services")
    with site.serving():
        with site.traffic():
            site.hold_a_job()
            postgres.stop()
            try:
                site.let_go()
                assert_refused_clearly(site)
                assert health(site)["status"] == "down"
                assert "unavailable for now" in site.client.get(site.url).text
                time.sleep(3)
            finally:
                postgres.start()
        site.assert_nothing_lost()


@contextmanager
def no_file_may_grow(*roots):
    """As on a full disk, writes fail. It needs no privileges, unlike mounting a small disk."""
    pids = [pid for root in roots for pid in [root, *descendants(root)]]

    def limit(size):
        for pid in {*pids, *(pid for root in roots for pid in descendants(root))}:
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


def test_no_write_succeeds(site):
    # As a file, the log would be under the limit too.
    with site.serving(stderr=subprocess.DEVNULL) as server:
        with site.traffic():
            site.hold_a_job()
            with no_file_may_grow(server.pid):
                site.let_go()
                if "DATABASE_URL" in site.environment:
                    assert site.upload().status_code == 202  # It needs no disk of its own.
                else:
                    assert_refused_clearly(site)
                time.sleep(3)
        site.assert_nothing_lost()


@pytest.fixture
def small_disk(request):
    disk = Path(tempfile.mkdtemp(prefix="yakugo-disk-"))  # PostgreSQL's account can reach this.
    request.addfinalizer(disk.rmdir)
    mounting = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", disk]
    if subprocess.run(mounting, capture_output=True).returncode:
        pytest.skip("mounting a small disk takes root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk):
    filler = disk / "filler"
    with filler.open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(129):
            file.write(bytes(2**20))
    try:
        yield
    finally:
        filler.unlink()


def test_the_embedded_databases_disk_fills(new_site, small_disk):
    site = new_site("embedded", small_disk / "home")
    with site.serving():
        with site.traffic(), filled(small_disk):
            assert_refused_clearly(site)
            time.sleep(3)
        site.assert_nothing_lost()


def test_postgresqls_disk_fills(small_disk, new_site, redis, seeded):
    with Postgres.running(inside=small_disk) as postgres:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        site = new_site("given", backup=seeded[0], **urls)
        with site.serving():
            with site.traffic(), filled(small_disk):
                assert_refused_clearly(site)
                time.sleep(3)
            site.assert_nothing_lost()


def test_a_silent_mail_server_holds_up_neither_signing_up_nor_scoring(new_site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        site = new_site("embedded", EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        with site.serving(), httpx.Client(base_url=site.url, trust_env=False) as visitor:
            token = visitor.get("/accounts/signup/", timeout=60).cookies["csrftoken"]
            form = {"username": "hana", "email": "hana@example.org", "password1": "a passphrase"}
            sent = visitor.post("/accounts/signup/", data=form, headers={"X-CSRFToken": token})
            assert sent.status_code == 302
            entry = (
                f"SELECT status FROM submissions_submission WHERE id = {site.upload().json()['id']}"
            )
            wait_for(lambda: site.query(entry) == [("scored",)])
            mail = "SELECT status, reason FROM jobs_job WHERE kind = 'mail' AND reason IS NOT NULL"
            [(status, reason)] = wait_for(lambda: site.query(mail))
            assert (status, "timed out" in reason) == ("queued", True)
