"""Plain `yakugo serve`, with no proxy before it."""

import shutil
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPResponse

import pytest

from tests.faults.site import FaultySite
from tests.live import stall, wait_for
from yakugo_platform.operations.serving.buffering import LARGE_BODY_BYTES, THREADS


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def form_head(length):
    return (
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/form-data; boundary=b\r\n"
        f"Content-Length: {length}\r\n\r\n"
    ).encode()


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, response.read()


def is_cut(connection):
    """It reads all that was sent, and then finds the end, or must wait."""
    connection.settimeout(0.2)
    with suppress(ConnectionError):
        try:
            while connection.recv(2**20):
                pass
        except TimeoutError:
            return False
    return True


@pytest.fixture(scope="module")
def served(tmp_path_factory, seeded):
    folder = tmp_path_factory.mktemp("slow")
    home = shutil.copytree(seeded[0].with_name("home"), folder / "home")
    site = FaultySite(home, folder / "gate")
    site.keys = seeded[1]
    with site.serving("--web-only", "--processes", "1"):
        yield site


@pytest.fixture
def open_with(served):
    with ExitStack() as stack:
        yield lambda sent, site=served: stack.enter_context(stall(site.url, sent))


def test_stalled_heads_bodies_and_downloads_cost_no_worker(served, open_with):
    whole = served.upload_request()
    heads = [open_with(whole[:30]) for _ in range(200)]
    bodies = [open_with(whole[:-10]) for _ in range(200)]
    readers = [open_with(get("/traps/download/?megabytes=8")) for _ in range(3 * THREADS)]
    assert served.upload().status_code == 202
    heads[0].sendall(whole[30:])
    bodies[0].sendall(whole[-10:])
    assert (answer(heads[0])[0], answer(bodies[0])[0]) == (202, 202)
    assert answer(readers[0]) == (200, bytes(8 * 10**6))


def test_an_oversize_body_is_refused_before_it_is_sent(open_with):
    assert answer(open_with(form_head(300 * 10**6)))[0] == 413
    chunked = b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert answer(open_with(chunked))[0] == 411


def test_an_endless_head_is_cut_off(open_with):
    assert wait_for(lambda: is_cut(open_with(b"GET / HTTP/1.1\r\nCookie: " + b"a" * 100_000)), 10)


def test_a_large_request_is_read_by_another_process(served):
    def reader(size):
        return served.client.post(f"{served.url}/traps/echo/", content=b"x" * size).json()

    small, large = reader(10), reader(LARGE_BODY_BYTES + 1)
    assert (small["size"], large["size"]) == (10, LARGE_BODY_BYTES + 1)
    assert small["process"] == reader(10)["process"] != large["process"]


def test_a_download_that_fails_half_way_is_no_success(served):
    assert served.client.get(f"{served.url}/traps/download/?megabytes=1&fail").status_code == 500


def test_an_upload_counts_from_its_last_byte_however_long_it_waits(new_site, open_with):
    site = new_site("embedded")
    with site.serving("--web-only", "--processes", "1"):
        site.gate.mkdir()
        for _ in range(THREADS):
            open_with(get("/traps/wait/"), site)
        wait_for(lambda: len([*site.gate.iterdir()]) == THREADS)
        early = open_with(site.upload_request("early"), site)
        late = site.upload_request("late")
        trickled = open_with(late[:-1], site)
        deadline = datetime.now(UTC) + timedelta(seconds=1)
        site.query(f"UPDATE tasks_phase SET closes = '{deadline:%F %T.%f}'")
        time.sleep(1.1)
        trickled.sendall(late[-1:])
        site.let_go()
        assert answer(early)[0] == 202
        status, text = answer(trickled)
        assert (status, b"deadline passed" in text) == (403, True)


def test_past_each_bound_the_worst_offender_is_dropped(new_site, open_with):
    site = new_site("embedded", TRAP_BOUNDS="tight")
    with site.serving("--web-only", "--processes", "1"):
        assert site.upload().status_code == 202
        sizes = (3 * 10**6, 2 * 10**6, 10**5)
        largest, *others = (open_with(form_head(10**7) + bytes(size), site) for size in sizes)
        assert wait_for(lambda: is_cut(largest), 2)
        assert not any(map(is_cut, others))

        crowd = [open_with(b"GET", site) for _ in range(30)]
        assert site.upload().status_code == 202
        assert (is_cut(crowd[0]), is_cut(crowd[-1])) == (True, False)

        reader = open_with(get("/traps/download/?megabytes=20"), site)
        body = open_with(form_head(100), site)
        time.sleep(6)
        assert all(map(is_cut, (crowd[-1], body, reader)))
