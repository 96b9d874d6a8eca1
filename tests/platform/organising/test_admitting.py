from tests.platform.world import join
from yakugo_platform.tasks.models import Task

TEAMS = "/tasks/kyoto/organise/teams"
SOURCES = "/tasks/kyoto/tracks/ja-en/data/source.txt"


def test_the_data_follows_the_organisers_decision(client_of, organiser, task, test_set):
    member = join(task, "aoi", "Arashi", status="pending")
    other = task.tracks.create(slug="en-ja", source_language="en", target_language="ja")
    page = f"{TEAMS}/{member.memberships.get().team_id}/"

    def gets_data_after(path, **fields):
        client_of(organiser).post(page + path, fields)
        return client_of(member).get(SOURCES).status_code == 200

    assert not gets_data_after("", form="approval", scope="some")
    assert not gets_data_after("", form="approval", scope="some", tracks=[other.pk])
    assert gets_data_after("", form="approval", scope="some", tracks=[test_set.track_id])
    assert not gets_data_after("decide/", decision="decline")
    assert gets_data_after("decide/", decision="approve")


def test_another_tasks_team_is_out_of_reach(client_of, organiser):
    elsewhere = Task.objects.create(slug="nara", title="Nara")
    member = join(elsewhere, "aoi", "Arashi").memberships.get()
    for path in (f"teams/{member.team_id}/decide/", f"members/{member.pk}/remove/"):
        assert client_of(organiser).post(f"/tasks/kyoto/organise/{path}").status_code == 404


def test_waiting_teams_come_first_and_names_stay_text(client_of, organiser, participant, task):
    join(task, "aoi", "Z <b>", status="pending")
    join(task, "ren", "=SUM(1)")
    page = client_of(organiser).get(f"{TEAMS}/").text
    assert page.index("Z &lt;b&gt;") < page.index("Arashi")
    assert "'=SUM(1),,approved,ren" in client_of(organiser).get(f"{TEAMS}.csv").text
