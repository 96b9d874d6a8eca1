from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.platform.world import SENTENCES, change, submit
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.refusals import Forbidden

PAGE = "/tasks/kyoto/organise/phases/main/"


@pytest.fixture
def save(client_of, organiser, phase):
    def post(**fields):
        fields = {"slug": "main", "time_zone": "UTC", "leaderboard": "public"} | fields
        response = client_of(organiser).post(PAGE, fields)
        phase.refresh_from_db()
        return response

    return post


@pytest.mark.parametrize(
    ("zone", "instant"),
    [
        ("AoE", datetime(2030, 7, 2, 11, 59, tzinfo=UTC)),
        ("Asia/Tokyo", datetime(2030, 7, 1, 14, 59, tzinfo=UTC)),
        ("Europe/London", datetime(2030, 7, 1, 22, 59, tzinfo=UTC)),
    ],
)
def test_times_are_typed_and_shown_in_the_zone(save, client_of, organiser, phase, zone, instant):
    save(time_zone=zone, closes="2030-07-01T23:59", total_limit=3, leaderboard="blind")
    assert (phase.closes, phase.total_limit, phase.leaderboard) == (instant, 3, "blind")
    assert 'value="2030-07-01T23:59:00"' in client_of(organiser).get(PAGE).text


def test_an_imported_offset_and_its_seconds_survive_an_edit(save, phase):
    closes = datetime(2030, 7, 1, 14, 59, 59, tzinfo=UTC)
    change(phase, time_zone="UTC+09:00", closes=closes)
    save(time_zone="UTC+09:00", closes="2030-07-01T23:59:59", daily_limit=2)
    assert (phase.closes, phase.daily_limit) == (closes, 2)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens": "2030-07-02T00:00", "closes": "2030-07-01T00:00"}, "close after it opens"),
        ({"time_zone": "Europe/London", "closes": "2030-03-31T01:30"}, "may not exist"),
        ({"time_zone": "AoE", "closes": "9999-12-31T23:59"}, "Check the year"),
        ({"time_zone": "Mars/Olympus", "closes": "2030-07-01T00:00"}, "valid choice"),
        ({"slug": "test", "closes": "2030-07-01T00:00"}, "already has a phase"),
    ],
)
def test_a_wrong_phase_is_refused_with_its_cause(save, task, phase, fields, cause):
    task.phases.create(slug="test")
    assert cause in save(**fields).text
    assert phase.closes is None


def test_after_the_freeze_only_the_leaderboards_visibility_changes(save, task, phase):
    change(task, frozen_at=timezone.now())
    assert "results are frozen." in save(total_limit=1).context["form"].non_field_errors()[0]
    save(leaderboard="anonymous")
    assert (phase.total_limit, phase.leaderboard) == (None, "anonymous")


def test_the_last_phase_stays(client_of, organiser, phase):
    assert "needs a phase" in client_of(organiser).post(f"{PAGE}delete/").text


def test_an_extension_is_for_one_team(client_of, organiser, participant, rival, test_set, phase):
    change(phase, closes=timezone.now() - timedelta(days=1), time_zone="AoE")
    team = participant.memberships.get().team

    def extend(time):
        fields = {"form": phase.pk, f"phase-{phase.pk}-closes": time}
        return client_of(organiser).post(f"/tasks/kyoto/organise/teams/{team.pk}/", fields)

    assert "must end after" in extend("2001-01-01T00:00").text
    extend("2999-01-01T00:00")
    assert team.extensions.get().closes == datetime(2999, 1, 1, 12, tzinfo=UTC)
    submit(participant, test_set)
    with pytest.raises(Forbidden, match="deadline"):
        submit(rival, test_set)
    extend("")
    with pytest.raises(Forbidden, match="deadline"):
        submit(participant, test_set)


def test_new_times_do_not_put_a_copy_before_its_original_unasked(save, task, phase, test_set):
    set_texts(test_set.track, task.phases.create(slug="test"), SENTENCES, None)
    page = save(closes="2030-01-01T00:00").text
    assert "would hand out" in page
    assert 'type="checkbox" name="shares_data"' in page
    assert phase.closes is None
    save(closes="2030-01-01T00:00", shares_data="on")
    assert phase.closes
