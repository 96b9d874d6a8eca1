import pytest

from tests.platform.annotation.campaigns import long_test_set, new_annotator, new_campaign
from yakugo_platform.access import Viewer


@pytest.fixture
def test_set(task, phase):
    return long_test_set(task, phase)


@pytest.fixture
def viewer(organiser, task):
    return Viewer(organiser, task)


@pytest.fixture
def campaign(organiser, test_set):
    return new_campaign(organiser, test_set)


@pytest.fixture
def first(organiser, campaign):
    return new_annotator(organiser, campaign, "A1")


@pytest.fixture
def second(organiser, campaign):
    return new_annotator(organiser, campaign, "A2")
