import pytest


@pytest.fixture
def desk(client_of, organiser):
    return client_of(organiser)


@pytest.fixture
def act(desk, task, phase):
    """Press one of the page's buttons."""

    def press(action, **fields):
        fields = {"action": action, "phase": phase.slug, **fields}
        response = desk.post("/tasks/kyoto/organise/release/act/", fields)
        task.refresh_from_db()
        return response

    return press
