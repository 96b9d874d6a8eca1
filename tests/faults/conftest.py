"""Slow tests with real processes, on Linux. `make test-services` runs them."""

import shutil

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


@pytest.fixture(scope="session")
def seeded_postgres(postgres, seeded):
    """The name of a database to copy, which is quicker than restoring."""
    url, folder = postgres.new_database(), seeded[0].parent
    FaultySite(folder / "other", folder / "gate", DATABASE_URL=url).run("restore", seeded[0])
    return url.rpartition("/")[2]


@pytest.fixture
def new_site(request, tmp_path, seeded):
    """With the seeded data, or with that of another backup."""

    def create(stack, home=tmp_path / "home", backup=None, **environment):
        if stack == "services":
            template = "template1" if backup else request.getfixturevalue("seeded_postgres")
            environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(template)
            environment["REDIS_URL"] = request.getfixturevalue("redis").url()
        site = FaultySite(home, tmp_path / "gate", **environment)
        site.keys = seeded[1]
        if backup:
            site.run("restore", backup)
        elif stack == "embedded":
            shutil.copytree(seeded[0].with_name("home"), home)
        return site

    return create


@pytest.fixture(params=["embedded", "services"])
def site(request, new_site):
    return new_site(request.param)
