from datetime import UTC, datetime

import pytest

from tests.platform.forms import form_fields
from tests.platform.world import change

DESK = "/tasks/kyoto/organise"
PHASE = f"{DESK}/phases/main/"


@pytest.fixture
def desk(client_of, organiser):
    return client_of(organiser)


def test_a_stale_save_changes_nothing_and_keeps_both_edits(desk, task, phase):
    first, second = (form_fields(desk.get(PHASE)) for _ in range(2))
    desk.post(PHASE, first | {"leaderboard": "blind"})
    page = desk.post(PHASE, second | {"closes": "2030-07-01T12:00"})
    assert "“Leaderboard” is now: Blind: only organisers see scores" in page.text
    phase.refresh_from_db()
    assert (phase.leaderboard, phase.closes) == ("blind", None)

    assert desk.post(PHASE, form_fields(page)).status_code == 302
    phase.refresh_from_db()
    assert (phase.leaderboard, phase.closes) == ("blind", datetime(2030, 7, 1, 12, tzinfo=UTC))
    assert [entry.changes for entry in task.log.order_by("pk")] == [
        [["leaderboard", "public", "blind"]],
        [["closes", None, "2030-07-01 12:00:00+00:00"]],
    ]
    assert (
        '<del dir="auto">public</del> <ins dir="auto">blind</ins>' in desk.get(f"{DESK}/log/").text
    )


def test_where_both_changed_one_field_the_typed_text_stays(desk, task):
    change(task, rules="One.\nTwo.")
    fields = form_fields(desk.get(f"{DESK}/edit/"))
    change(task, title="<b>Theirs</b>", rules="One.\nThree.")
    page = desk.post(f"{DESK}/edit/", fields | {"title": "Mine"})
    assert "“Title” is now: &lt;b&gt;Theirs&lt;/b&gt;" in page.text
    kept = form_fields(page)
    assert (kept["title"], kept["rules"]) == ("Mine", "One.\r\nThree.")


def test_the_same_change_by_both_is_no_conflict(desk, phase):
    fields = form_fields(desk.get(PHASE))
    change(phase, total_limit=3)
    assert desk.post(PHASE, fields | {"total_limit": "3"}).status_code == 302


def test_times_stay_put_when_somebody_changes_the_zone(desk, phase):
    deadline = datetime(2030, 7, 1, 12, tzinfo=UTC)
    change(phase, closes=deadline)
    fields = form_fields(desk.get(PHASE))
    change(phase, time_zone="Asia/Tokyo")
    desk.post(PHASE, form_fields(desk.post(PHASE, fields | {"total_limit": "3"})))
    phase.refresh_from_db()
    assert (phase.closes, phase.time_zone, phase.total_limit) == (deadline, "Asia/Tokyo", 3)


def test_approving_does_not_undo_an_unseen_refusal(desk, participant, test_set):
    team = participant.memberships.get().team
    change(team, status="pending")
    address = f"{DESK}/teams/{team.pk}/"
    fields, listed = (
        form_fields(desk.get(address)),
        form_fields(desk.get(f"{DESK}/teams/"), "status"),
    )
    change(team, status="declined")
    assert "“Status” is now: Declined" in desk.post(address, fields).text
    assert (
        "Somebody decided" in desk.post(f"{address}decide/", listed | {"decision": "approve"}).text
    )
    team.refresh_from_db()
    assert team.status == "declined"
