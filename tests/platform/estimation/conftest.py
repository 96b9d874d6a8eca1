"""A site whose shipped estimator is a tiny one, with a worker to run it."""

import pytest

from tests.learned.tiny import tiny_head
from tests.platform.annotation.campaigns import long_test_set
from tests.platform.estimation.rows import new_worker
from yakugo_learned.estimation import head


@pytest.fixture(scope="package")
def tiny(tmp_path_factory):
    return tiny_head(tmp_path_factory.mktemp("estimator"))


@pytest.fixture(autouse=True)
def worker(db, tiny, monkeypatch):
    monkeypatch.setattr(head, "SHIPPED", tiny)
    return new_worker()


@pytest.fixture
def test_set(task, phase):
    return long_test_set(task, phase, 40)


@pytest.fixture
def desk(client_of, organiser):
    return client_of(organiser)
