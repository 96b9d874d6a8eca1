import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def require(present, reason):
    """Skip a test whose needs are missing, except in CI, where it must run."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """The folder of real test data, which is not part of the project."""
    folder = Path(os.environ.get("YAKUGO_TEST_DATA", ROOT.parent / "shared" / "data"))
    require(folder.is_dir(), f"no real data at {folder}: set YAKUGO_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def yakugo_command():
    """Run the installed `yakugo` command, and return the finished process."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("yakugo"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    return run
