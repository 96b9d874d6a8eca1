import pytest

from tests.platform.world import NEAR_MISS, POOR, scored_entry


@pytest.fixture
def second(participant, test_set, scored):
    """The participant's other entry."""
    return scored_entry(participant, test_set, NEAR_MISS, "Second")


@pytest.fixture
def rivals(rival, test_set):
    return scored_entry(rival, test_set, POOR, "Rival's")


@pytest.fixture
def compare(client, client_of):
    def page(user, a=None, b=None, **query):
        query |= {side: entry.pk for side, entry in {"a": a, "b": b}.items() if entry}
        return (client_of(user) if user else client).get(
            "/tasks/kyoto/tracks/ja-en/compare/", query
        )

    return page
