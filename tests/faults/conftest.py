"""Slow tests with real processes, on Linux. `make test-services` runs them."""

import pytest

pytest.register_assert_rewrite("tests.faults.site")

from tests.faults.site import FaultySite  # noqa: E402
from tests.services import Postgres, Redis  # noqa: E402


@pytest.fixture(scope="session")
def postgres():
    with Postgres.running() as server:
        yield server


@pytest.fixture
def redis():
    with Redis.running() as server:
        yield server


@pytest.fixture(scope="session")
def seeded(tmp_path_factory):
    """A backup of a task with a team and an annotator, and their credentials."""
    folder = tmp_path_factory.mktemp("seed")
    site = FaultySite(folder / "home", folder / "gate")
    site.seed()
    site.run("backup", folder / "seed.zip")
    return folder / "seed.zip", site.keys


@pytest.fixture
def new_site(request, tmp_path, seeded):
    def create(stack, home=tmp_path / "home", backup=seeded[0], **environment):
        if stack == "services":
            environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            environment["REDIS_URL"] = request.getfixturevalue("redis").url()
        site = FaultySite(home, tmp_path / "gate", **environment)
        site.run("restore", backup)
        site.keys = seeded[1]
        return site

    return create


@pytest.fixture(params=["embedded", "services"])
def site(request, new_site):
    return new_site(request.param)
