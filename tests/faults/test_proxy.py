"""`deploy/nginx.conf` in a real nginx, and Redis over TLS."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.live import LiveSite
from tests.services import Nginx, TlsRedis

CODE = "q3-Zr_0k8mWv1TnB7yLx5cHd2fJs9aGe"
RESET_KEY = "1-cz4f2a-0123456789abcdef0123456789abcdef"
SECRET_PATHS = [
    f"/api/v1/invitations/{CODE}",
    f"/invitations/{CODE}/",
    f"/annotate/{CODE}/answers/",
    f"/accounts/confirm-email/MQ:1tQx2b:{CODE}/",
    f"/accounts/password/reset/key/{RESET_KEY}/",
    f"/accounts/login/?next=/invitations/{CODE}/",
    f"/a-kind-of-link-yet-to-come/{CODE}",
]


@pytest.fixture
def nginx():
    with Nginx.running() as server:
        yield server


@pytest.fixture
def visitor(nginx):
    trust = ssl.create_default_context(cafile=nginx.certificate)
    address = f"https://localhost:{nginx.port}"
    with httpx.Client(base_url=address, verify=trust, trust_env=False, timeout=60) as client:
        yield client


def test_no_log_holds_a_secret(new_site, nginx, visitor, tmp_path):
    site = new_site("embedded", YAKUGO_URL=f"https://localhost:{nginx.port}")
    referer = {"Referer": f"https://example.org/annotate/{CODE}/"}

    def statuses():
        sent = (visitor.post(path, content=bytes(10**5), headers=referer) for path in SECRET_PATHS)
        return {response.status_code for response in sent}

    assert statuses() == {502}
    log = tmp_path / "site.log"
    with log.open("w") as file, site.serving("--web-only", port=nginx.upstream, stderr=file):
        assert visitor.get("/tasks/demo/").status_code == 200
        assert statuses() <= {400, 401, 403, 404}
        (nginx.folder / "client_body").chmod(0)  # As with a full disk, nginx calls this critical.
        assert statuses() == {500}
    assert visitor.get(f"http://localhost:{nginx.plain_port}{SECRET_PATHS[0]}").status_code == 308
    nginx.stop()
    for text in (nginx.logs(), log.read_text()):
        assert "POST /api/v1/invitations/[hidden]" in text
        assert CODE not in text and RESET_KEY not in text
    assert "GET /tasks/demo/ 200" in nginx.logs()


def test_a_download_that_breaks_off_does_not_look_complete(nginx, visitor):
    def break_off(listener):
        with listener.accept()[0] as connection:
            in_chunks = b"HTTP/1.1" in connection.recv(10**4)
            framing = b"Transfer-Encoding: chunked\r\n\r\n4\r\n" if in_chunks else b"\r\n"
            connection.sendall(b"HTTP/1.1 200 OK\r\n" + framing + b"half\r\n")

    with socket.create_server(("127.0.0.1", nginx.upstream)) as site, ThreadPoolExecutor() as pool:
        pool.submit(break_off, site)
        with pytest.raises(httpx.TransportError):
            visitor.get("/archive.zip")


def test_redis_must_show_a_trusted_certificate_for_its_name(tmp_path):
    def connects(host, query=""):
        url = f"rediss://:{redis.password}@{host}:{redis.tls_port}/0{query}"
        return LiveSite(tmp_path, REDIS_URL=url).python(
            "from yakugo_platform.jobs.broker import is_reachable; print(is_reachable())"
        )

    with TlsRedis.running() as redis:
        trusted = f"?ssl_ca_certs={redis.certificate}"
        assert connects("localhost", trusted) == "True"
        assert connects("localhost") == "False"
        assert connects("127.0.0.1", trusted) == "False"
