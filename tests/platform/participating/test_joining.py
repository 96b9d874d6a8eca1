import pytest
from django.utils import timezone

from tests.platform.world import change
from yakugo_platform.accounts.models import User
from yakugo_platform.teams.forming import add_member

PAGE = "/tasks/kyoto/team/"


@pytest.fixture
def newcomer():
    return User.objects.create_user("ren", password="kamo-river-1")


@pytest.fixture
def team(participant):
    change(participant, password="set")
    return participant.memberships.get().team


def test_a_new_team_waits_and_its_name_is_its_own(client_of, newcomer, team, task):
    assert "already has a team" in client_of(newcomer).post(PAGE, {"name": " arashi"}).text
    page = client_of(newcomer).post(PAGE, {"name": "A+B <b>"}, follow=True).text
    assert "A+B &lt;b&gt;" in page
    assert newcomer.memberships.get().team.status == "pending"
    renamed = {"team": newcomer.memberships.get().team_id, "name": "Arashi"}
    assert "already has a team" in client_of(newcomer).post(PAGE, renamed).text
    assert task.teams.count() == 2


def test_a_frozen_task_takes_no_team(client_of, newcomer, task):
    change(task, frozen_at=timezone.now())
    client_of(newcomer).post(PAGE, {"name": "Late"})
    assert not task.teams.exists()


def test_an_invitation_needs_an_account_and_consent(client, client_of, newcomer, rival, team):
    assert "Create an account" in client.get(team.invitation_url).text
    assert client.post(team.invitation_url).url.startswith("/accounts/login/")
    assert "already in a team" in client_of(rival).post(team.invitation_url).text
    client_of(newcomer).get(team.invitation_url)
    assert team.memberships.count() == 1
    client_of(newcomer).post(team.invitation_url)
    assert newcomer.memberships.get().team == team


def test_a_renewed_invitation_ends_the_old_one(client_of, participant, newcomer, team):
    client_of(participant).post(f"{PAGE}invitation/")
    assert "was renewed" in client_of(newcomer).post(team.invitation_url).text


def test_the_first_member_removes_another_for_good(client_of, participant, newcomer, team):
    first, second = participant.memberships.get(), add_member(team, newcomer)
    assert client_of(newcomer).post(f"{PAGE}members/{first.pk}/remove/").status_code == 403
    client_of(participant).post(f"{PAGE}members/{second.pk}/remove/")
    client_of(newcomer).post(team.invitation_url)
    assert list(team.memberships.all()) == [first]


def test_an_empty_team_stays_only_for_its_entries(client_of, participant, rival, scored, task):
    for user in (participant, rival):
        client_of(user).post(f"{PAGE}leave/")
    assert list(task.teams.all()) == [scored.team]
    assert client_of(participant).get(f"/submissions/{scored.pk}/original/").status_code == 404


def test_each_member_accepts_the_licence(client_of, participant, newcomer, team, task, test_set):
    add_member(team, newcomer)
    client_of(newcomer).post(f"{PAGE}licence/")
    change(task, licence="Research only.")
    client_of(participant).post(f"{PAGE}licence/")
    sources = "/tasks/kyoto/tracks/ja-en/data/source.txt"
    assert client_of(participant).get(sources).status_code == 200
    assert client_of(newcomer).get(sources).status_code == 403
