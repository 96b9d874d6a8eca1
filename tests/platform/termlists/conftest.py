import pytest

from tests.platform.termlists.drafts import glossary_draft
from tests.platform.world import viewer_of


@pytest.fixture
def viewer(organiser, test_set):
    return viewer_of(organiser, test_set)


@pytest.fixture
def draft(viewer, test_set):
    return glossary_draft(viewer, test_set)
