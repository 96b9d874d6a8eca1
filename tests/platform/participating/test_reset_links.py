import pytest

from tests.platform.world import api_client, change
from yakugo_platform.accounts.models import User
from yakugo_platform.participating.reset_links import issue_reset_link
from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.forming import add_member, create_team

PASSWORD = {"password1": "kamo-river-1", "password2": "kamo-river-1"}


def elsewhere():
    return Task.objects.create(slug="nara", title="Nara")


BEYOND_THE_TASK = {
    "operator": lambda user, task: change(user, is_superuser=True),
    "creates tasks": lambda user, task: change(user, may_create_tasks=True),
    "co-organiser": lambda user, task: task.organisers.add(user),
    "other organiser": lambda user, task: elsewhere().organisers.add(user),
    "other team": lambda user, task: add_member(create_team(elsewhere(), "Deer", user), user),
    "no team": lambda user, task: user.memberships.all().delete(),
    "issuer left": lambda user, task: task.organisers.clear(),
}


def test_a_link_works_once_and_ends_sessions_and_tokens(client, client_of, organiser, participant):
    session, script = client_of(participant), api_client(participant)
    path = f"/tasks/kyoto/organise/members/{participant.memberships.get().pk}/reset-link/"
    link = client_of(organiser).post(path).context["link"]
    client.post(link, PASSWORD)
    participant.refresh_from_db()
    assert participant.check_password("kamo-river-1")
    assert script.get("/api/v1/me").status_code == 401
    assert session.get("/accounts/").status_code == 302
    assert client.get(link).status_code == 400
    assert "a link from organiser" in client_of(organiser).get("/tasks/kyoto/organise/log/").text


@pytest.mark.parametrize("widen", BEYOND_THE_TASK.values(), ids=BEYOND_THE_TASK)
def test_an_organiser_gains_nothing_beyond_the_task(client, organiser, participant, task, widen):
    earlier_link = issue_reset_link(organiser, participant)
    widen(participant, task)
    with pytest.raises(Forbidden, match="operator"):
        issue_reset_link(organiser, participant)
    assert client.post(earlier_link, PASSWORD).status_code == 400


def test_a_rival_gets_no_link(participant, rival):
    with pytest.raises(Forbidden):
        issue_reset_link(rival, participant)


def test_the_operator_gets_a_link_for_anyone(client, client_of, organiser):
    operator, fields = User.objects.create_superuser("operator"), {"account": "organiser"}
    assert client_of(organiser).post("/accounts/password/link/", fields).status_code == 403
    link = client_of(operator).post("/accounts/password/link/", fields).context["link"]
    assert client.post(link, PASSWORD).url == "/accounts/login/"


def test_links_expire_and_cannot_be_altered(client, settings, organiser, participant):
    link = issue_reset_link(organiser, participant)
    assert client.get(link[:-5] + "/").status_code == 400
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(link).status_code == 400


def test_with_mail_organisers_hand_out_nothing(settings, organiser, participant):
    settings.SENDS_MAIL = True
    with pytest.raises(Forbidden, match="sends mail"):
        issue_reset_link(organiser, participant)
