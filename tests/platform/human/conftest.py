import pytest

from tests.platform.human.rated import enter_teams, imported


@pytest.fixture
def entries(test_set):
    return enter_teams(test_set)


@pytest.fixture
def evaluation(organiser, test_set, entries):
    return imported(organiser, test_set)


@pytest.fixture
def desk(client_of, organiser):
    return client_of(organiser)
