"""A real site: `yakugo serve` and its workers, on loopback, in a home of their own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

YAKUGO = Path(sys.executable).with_name("yakugo")
ROOT = Path(__file__).parent.parent
DEMO = ROOT / "fixtures" / "demo"


class LiveSite:
    def __init__(self, home, **environment):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "YAKUGO_URL")
        }
        self.environment = inherited | {"YAKUGO_HOME": str(home), **environment}
        self.url = None

    def run(self, *arguments):
        """Run a `yakugo` command that must succeed, and return the last line that it prints."""
        return self._finish([YAKUGO, *map(str, arguments)])

    def python(self, code):
        """Run code with Django set up on this site's database."""
        prelude = "from yakugo_platform.commands.site import open_site; open_site()\n"
        return self.script("-c", prelude + code)

    def script(self, *arguments):
        return self._finish([sys.executable, *map(str, arguments)])

    @contextmanager
    def serving(self, *arguments, command="serve", port=0, **options):
        words = [YAKUGO, command, "--port", str(port), *arguments]
        with subprocess.Popen(
            words, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8", **options
        ) as process:
            try:
                self.url = process.stdout.readline().split()[-1]
                yield process
            finally:
                process.terminate()

    def _finish(self, words):
        done = subprocess.run(words, env=self.environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.rstrip().rpartition("\n")[2]


def stall(url, sent):
    """A connection that has sent these bytes, and does nothing more by itself."""
    address = urlsplit(url)
    connection = socket.create_connection((address.hostname, address.port), timeout=60)
    connection.sendall(sent)
    return connection


def wait_for(find, seconds=90, pause=0.05):
    """Call `find` until it returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"nothing after {seconds} seconds"
        time.sleep(pause)
    return found
