import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.world import SENTENCES, change, join, run_jobs
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Task

HOME = "/tasks/kyoto/organise/"


def test_only_an_authorised_account_creates_a_task(client_of, participant, organiser):
    fields = {"title": "WAT <b>", "slug": "wat"}
    assert client_of(participant).post("/new-task/", fields).status_code == 403
    home = client_of(organiser).post("/new-task/", fields, follow=True)
    task = Task.objects.get(slug="wat")
    assert list(task.organisers.all()) == [organiser]
    assert task.phases.count() == 1
    assert "WAT &lt;b&gt;" in home.text
    assert "Another task has" in client_of(organiser).post("/new-task/", fields).text


def test_the_home_page_names_the_next_step(client_of, organiser, task, phase):
    def next_step():
        return client_of(organiser).get(HOME).context["next_step"].title

    assert next_step() == "Describe the task"
    change(task, description="Temples.")
    change(phase, closes=timezone.now())
    assert next_step() == "Add tracks and their data"


def test_a_changed_licence_is_accepted_again(client_of, organiser, participant, rival, task):
    change(task, licence="Research\nonly.")
    change(participant, password="set")
    members = task.teams.order_by("pk").values_list("memberships__licence_accepted_at", flat=True)
    for user in (participant, rival):
        user.memberships.update(licence_accepted_at=timezone.now())
    client_of(organiser).post(f"{HOME}edit/", {"title": "New", "licence": "Research\r\nonly."})
    assert all(members.all())
    client_of(organiser).post(f"{HOME}edit/", {"title": "New", "licence": "No copies."})
    with_password, without_password = members.all()
    assert with_password is None
    assert without_password


def test_organisers_come_and_go_but_one_stays(client_of, organiser, task):
    colleague = User.objects.create_user("Mori", "mori@example.org")
    client = client_of(organiser)
    assert "No account has" in client.post(HOME, {"username": "mori@example.org"}).text
    client.post(HOME, {"username": "mori"})
    client_of(colleague).post(f"{HOME}organisers/{organiser.pk}/remove/")
    assert client.get(HOME).status_code == 403
    assert client_of(colleague).post(f"{HOME}organisers/{colleague.pk}/remove/").status_code == 400
    assert list(task.organisers.all()) == [colleague]


def test_a_track_is_named_after_its_languages_however_they_are_spelt(client_of, organiser, task):
    def add(source):
        fields = {"source_language": source, "target_language": "EN"}
        return client_of(organiser).post(f"{HOME}new-track/", fields)

    add("Japanese")
    assert [track.slug for track in task.tracks.all()] == ["ja-en"]
    assert "already has a track" in add("jpn").text
    assert "not a language code" in add("日本語").text


def test_another_term_rule_scores_the_entries_again(client_of, organiser, scored):
    client_of(organiser).post(f"{HOME}tracks/ja-en/", {"tokenize": "char", "whole_words": "on"})
    run_jobs("scoring")
    scored.refresh_from_db()
    assert "tok:char|terms:words" in scored.signature


@pytest.mark.parametrize("path", ["", "tracks/ja-en/", "phases/main/"])
def test_what_has_entries_cannot_be_deleted(client_of, organiser, scored, task, path):
    task.phases.create(slug="spare")
    assert client_of(organiser).post(f"{HOME}{path}delete/").status_code == 400
    scored.refresh_from_db()
    assert scored.is_valid


def test_an_unused_task_can_be_deleted(client_of, organiser, test_set):
    client_of(organiser).post(f"{HOME}delete/")
    assert not Task.objects.exists()


def test_the_log_says_who_did_what(client_of, organiser, participant, rival):
    page = client_of(organiser).get(f"{HOME}log/?by=Rival").text
    assert "Formed the team Katsura." in page
    assert "Arashi" not in page


@pytest.mark.parametrize("page", ["", "tracks/", "phases/", "teams/", "teams.csv", "log/"])
def test_queries_do_not_grow_with_the_rows(client_of, organiser, participant, test_set, page):
    client, task = client_of(organiser), test_set.track.task

    def queries():
        client.get(HOME + page)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(HOME + page).status_code == 200
        return len(captured)

    few = queries()
    for number in range(3):
        task.organisers.add(join(task, f"member{number}", f"Team {number}"))
        track = task.tracks.create(slug=f"t{number}", source_language="ja", target_language="en")
        set_texts(track, task.phases.create(slug=f"p{number}"), SENTENCES, organiser)
    assert queries() == few


def test_names_differ_by_more_than_case_and_a_track_has_two_languages(
    client_of, organiser, test_set
):
    desk, new_track = client_of(organiser), "/tasks/kyoto/organise/new-track/"
    assert (
        "has the short name kyoto" in desk.post("/new-task/", {"slug": "KYOTO", "title": "K"}).text
    )
    languages = {"source_language": "en", "target_language": "English"}
    assert "two languages" in desk.post(new_track, languages).text
    languages |= {"source_language": "ja", "slug": "JA-EN"}
    assert "already has a track" in desk.post(new_track, languages).text
