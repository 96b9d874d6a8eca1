"""A page that was left open, or an action that waited for its turn, acts on nothing unseen."""

import pytest
from django.utils import timezone

from tests.platform.forms import form_fields
from tests.platform.world import api_client, change, submit, viewer_of
from yakugo.messages import InputError
from yakugo_platform.accounts.models import User
from yakugo_platform.participating import entries, joining, uploading
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Phase
from yakugo_platform.teams.models import Team

TEAM = "/tasks/kyoto/team/"


def fields_at(browser, address, having="seen"):
    return form_fields(browser.get(address), having)


@pytest.mark.parametrize(
    ("had_team", "action"),
    [(False, ""), (True, ""), (True, "leave/"), (True, "invitation/"), (True, "licence/")],
)
def test_no_team_page_acts_on_a_team_joined_since(
    task, test_set, participant, rival, client_of, action, had_team
):
    change(task, licence="Research only.")
    browser, other = client_of(participant), rival.memberships.get().team
    if not had_team:
        browser.post(f"{TEAM}leave/")
    stale = fields_at(browser, TEAM)
    browser.post(f"{TEAM}leave/")
    browser.post(other.invitation_url)
    logged = task.log.count()
    assert "Katsura" in browser.post(TEAM + action, stale | {"name": "Mine"}).context["reason"]
    assert task.log.count() == logged
    assert participant.memberships.get().team.name == "Katsura"


def test_only_the_licence_that_was_read_is_accepted(task, participant, client_of):
    change(task, licence="Research only.")
    browser, script = client_of(participant), api_client(participant)
    stale = fields_at(browser, TEAM, "version")
    version = script.get("/api/v1/tasks/kyoto").json()["licence_version"]
    change(task, licence="Research only, and for a year.")
    assert "licence changed" in browser.post(f"{TEAM}licence/", stale).text
    assert script.post(f"/api/v1/tasks/kyoto/team/licence?version={version}").status_code == 400
    assert participant.memberships.get().must_accept_licence
    fresh = fields_at(browser, TEAM, "version")
    page = browser.post(f"{TEAM}licence/", fresh, follow=True).text
    assert "You have accepted" in page
    assert not participant.memberships.get().must_accept_licence


@pytest.mark.parametrize("edited", ["team", "entry"])
def test_a_save_keeps_a_colleagues_change_and_the_log_both_values(
    task, scored, participant, client_of, edited
):
    row, address, field = {
        "team": (scored.team, TEAM, "affiliation"),
        "entry": (scored, f"{scored.get_absolute_url()}describe/", "method"),
    }[edited]
    browser, old_name = client_of(participant), row.name
    stale = fields_at(browser, address)
    change(row, **{field: "Theirs"})
    form = browser.post(address, stale | {"name": "Mine", field: ""}).context["form"]
    assert "Theirs" in str(form.non_field_errors())
    assert "saved." in browser.post(address, form.data.dict(), follow=True).text
    row.refresh_from_db()
    assert (row.name, getattr(row, field)) == ("Mine", "Theirs")
    assert task.log.latest("pk").changes == [["name", old_name, "Mine"]]


def test_an_old_email_form_does_not_put_the_old_address_back(participant, client_of):
    change(participant, email="old@example.org")
    browser = client_of(participant)
    stale = fields_at(browser, "/accounts/email/")
    change(participant, email="new@example.org")
    page = browser.post("/accounts/email/", stale | {"email": "old@example.org"})
    assert "Nothing was saved" in page.text
    assert User.objects.get(pk=participant.pk).email == "new@example.org"


MEANWHILE = {
    "withdrawn": lambda: Submission.objects.update(withdrawn_at=timezone.now()),
    "deadline": lambda: Phase.objects.update(closes=timezone.now()),
    "declined": lambda: Team.objects.update(status="declined"),
}


@pytest.mark.parametrize("event", MEANWHILE)
def test_a_decision_is_judged_when_its_turn_comes(participant, test_set, scored, event):
    viewer = viewer_of(participant, test_set)
    assert "primary" in entries.offered(viewer, scored)
    MEANWHILE[event]()
    with pytest.raises(InputError, match=event):
        entries.choose_primary(viewer, scored)


def test_a_team_that_is_declined_while_its_file_is_read_uploads_nothing(
    participant, test_set, monkeypatch
):
    read = uploading.read_upload
    monkeypatch.setattr(uploading, "read_upload", lambda *a: MEANWHILE["declined"]() and read(*a))
    with pytest.raises(InputError, match="declined"):
        submit(participant, test_set)


def test_a_repeated_decision_is_logged_once(task, organiser, participant, test_set, scored):
    team, desk = viewer_of(participant, test_set), viewer_of(organiser, test_set)
    for decide in (
        lambda entry: entries.describe(team, entry, method="Beam search"),
        lambda entry: entries.choose_primary(team, entry),
        lambda entry: entries.set_human_evaluation(team, entry, True),
        lambda entry: entries.disqualify(desk, entry, "Late"),
        lambda entry: entries.reinstate(desk, entry),
        lambda entry: entries.withdraw(team, entry),
        lambda entry: joining.edit_team(team, affiliation="Kamo"),
    ):
        logged = task.log.count()
        for entry in [Submission.objects.get() for _ in range(2)]:
            decide(entry)
        assert task.log.count() == logged + 1


def test_a_reload_makes_no_second_token_or_password_link(participant, rival, client_of):
    change(participant, is_superuser=True)
    browser = client_of(participant)
    for address, fields in [("/accounts/", {}), ("/accounts/password/link/", {"account": "rival"})]:
        sent = fields_at(browser, address, "token") | {"name": "Lab"} | fields
        assert [browser.post(address, sent).status_code for _ in range(2)] == [201, 302]
    assert participant.tokens.count() == 1
