"""Private PostgreSQL, Redis and nginx servers, on loopback, in temporary folders.

`python -m tests.services COMMAND...` runs a command with `DATABASE_URL` and `REDIS_URL` set.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests.live import ROOT, wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_program(name):
    """Debian keeps PostgreSQL's servers off the PATH, and nginx off a user's."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    assert path, f"{name} is not installed"
    return path


def self_signed(folder):
    """A certificate for `localhost`, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key]
    subprocess.run([*words.split(), *files], check=True, capture_output=True)
    return certificate, key


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.password = secrets.token_hex(16)

    @classmethod
    @contextmanager
    def running(cls, inside=None):
        with tempfile.TemporaryDirectory(prefix="yakugo-server-", dir=inside) as folder:
            server = cls(folder)
            try:
                server.start()
                yield server
            finally:
                server.stop()

    def launch(self, *words, **options):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                list(map(str, words)), cwd=self.folder, stdout=output, stderr=output, **options
            )
        wait_for(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None


class Postgres(Server):
    stop_signal = signal.SIGQUIT  # A crash: it must recover from its log.
    # It refuses to run as root.
    account = (
        {"user": "postgres", "group": "postgres", "extra_groups": []} if os.getuid() == 0 else {}
    )
    numbers = count()

    def url(self, database="postgres"):
        return f"postgres://yakugo:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        if not (self.folder / "data").exists():
            (self.folder / "password").write_text(self.password)
            if self.account:
                shutil.chown(self.folder, "postgres")
            choices = "-D data -U yakugo -A scram-sha-256 --pwfile password -E UTF8 --no-sync"
            words = [find_program("initdb"), *choices.split(), "--locale", "C.UTF-8"]
            subprocess.run(
                words, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.account
            )
        # The machine itself stays up, so what was written need not be flushed (-F).
        place = ("-h", "127.0.0.1", "-p", self.port, "-k", "", "-F")
        self.launch(find_program("postgres"), "-D", "data", *place, **self.account)

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, template="template1"):
        name = f"site_{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


class Redis(Server):
    """It saves nothing, so it always starts empty."""

    stop_signal = signal.SIGKILL

    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def start(self, *options):
        place = ("--bind", "127.0.0.1", "--port", self.port, "--requirepass", self.password)
        self.launch(find_program("redis-server"), *place, "--save", "", *options)

    def answers(self):
        try:
            with redis.Redis.from_url(self.url()) as client:
                return client.ping()
        except redis.RedisError:
            return False


class TlsRedis(Redis):
    def start(self):
        self.tls_port, (self.certificate, key) = free_port(), self_signed(self.folder)
        files = ("--tls-cert-file", self.certificate, "--tls-key-file", key)
        super().start("--tls-port", self.tls_port, "--tls-auth-clients", "no", *files)


class Nginx(Server):
    """`deploy/nginx.conf`, with other ports and paths. It expects the site at `upstream`."""

    stop_signal = signal.SIGTERM

    def start(self):
        self.upstream, self.plain_port = free_port(), free_port()
        self.certificate, _ = self_signed(self.folder)
        self.folder.chmod(0o755)  # Under root, its workers have another account.
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        for old, new in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000;": f"127.0.0.1:{self.upstream};",
            "/etc/letsencrypt/live/task.example.org/fullchain": "certificate",
            "/etc/letsencrypt/live/task.example.org/privkey": "key",
            "/var/log/nginx/": "",
            "task.example.org": "localhost",
        }.items():
            site = site.replace(old, new)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        places = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; pid pid; error_log main.log; events {}"
            f"http {{ access_log access.log; {places}\n{site} }}"
        )
        self.launch(find_program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "main.log")

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))


if __name__ == "__main__":
    with Postgres.running() as database, Redis.running() as broker:
        urls = {"DATABASE_URL": database.new_database(), "REDIS_URL": broker.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls).returncode)
