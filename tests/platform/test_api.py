import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.platform.world import (
    GOOD,
    NEAR_MISS,
    POOR,
    SENTENCES,
    api_client,
    attachment,
    change,
    scored_entry,
    submit,
)
from yakugo_platform.accounts.models import User
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.texts import as_file

TASK = "/api/v1/tasks/kyoto"
TRACK = f"{TASK}/tracks/ja-en"
JSON = "application/json"


def test_from_no_team_to_the_data(task, test_set):
    change(task, licence="Research only.")
    aoi, ren = (api_client(User.objects.create_user(name)) for name in ("aoi", "ren"))
    assert Client().get("/api/v1/tasks").json()[0]["slug"] == "kyoto"
    assert Client().get(TASK).json()["tracks"][0]["tokenize"] == "13a"
    team = aoi.post(f"{TASK}/team", {"name": "Arashi", "affiliation": "Kamo"}, JSON).json()
    assert (team["status"], team["approved_tracks"]) == ("pending", [])
    joined = ren.post(f"/api/v1/invitations/{team['invitation_code']}").json()
    assert joined["members"] == ["aoi", "ren"]
    assert aoi.post(f"{TASK}/team/invitation").json()["invitation_url"] != team["invitation_url"]
    assert aoi.patch(f"{TASK}/team", {"name": "Uji"}, JSON).json()["affiliation"] == "Kamo"

    assert "not approved" in aoi.get(f"{TRACK}/data/source.txt").json()["detail"]
    task.teams.update(status="approved")
    assert "licence" in aoi.get(f"{TRACK}/data/source.txt").json()["detail"]
    assert not aoi.post(f"{TASK}/team/licence").json()["must_accept_licence"]
    assert aoi.get(TRACK).json()["files"] == ["source.txt", "terms.dic"]
    assert aoi.get(f"{TRACK}/data/source.txt").text == as_file(SENTENCES.sources)
    assert aoi.get(f"{TRACK}/data/reference.txt").status_code == 404

    assert ren.delete(f"{TASK}/team/members/aoi").status_code == 403
    assert ren.delete(f"{TASK}/team/members/ren").status_code == 204
    assert ren.get("/api/v1/me").json()["teams"] == []


def test_a_check_finds_near_misses_and_uses_no_quota(participant, test_set, phase):
    change(phase, total_limit=1)
    script = api_client(participant)
    report = script.post(f"{TRACK}/check", {"file": attachment(NEAR_MISS)}).json()
    assert report["misses"] == [
        {"line": 1, "term": "Kinkaku-ji", "found": "Kinkaku\u2010ji", "causes": ["hyphens"]}
    ]
    assert not Submission.objects.exists()
    assert script.get(TRACK).json()["left_in_all"] == 1
    outsider = api_client(User.objects.create_user("outsider"))
    assert outsider.post(f"{TRACK}/check", {"file": attachment()}).status_code == 403


def test_a_teams_choices(participant, rival, scored, test_set):
    scored_entry(participant, test_set, POOR)
    script, entry = api_client(participant), f"/api/v1/submissions/{scored.pk}"

    def primaries():
        return [row["primary"] for row in script.get(f"{TASK}/submissions").json()["submissions"]]

    described = script.patch(entry, {"method": "Beam search"}, JSON).json()
    assert (described["name"], described["method"]) == ("System", "Beam search")
    assert primaries() == [True, False]
    assert script.post(f"{entry}/primary").json()["primary"]
    assert script.post(f"{entry}/human-evaluation").json()["human_evaluation"]
    assert not script.delete(f"{entry}/human-evaluation").json()["human_evaluation"]
    assert script.get(f"{entry}/file").text == as_file(GOOD)
    assert api_client(rival).get(f"{entry}/file").status_code == 404
    assert api_client(rival).post(f"{entry}/withdraw").status_code == 404
    assert api_client(rival).get(f"{TASK}/submissions").json()["count"] == 0
    assert script.post(f"{entry}/withdraw").json()["withdrawn"]
    assert primaries() == [True, False]


def test_a_blind_phase_hides_scores_in_every_reply(participant, scored, phase):
    change(phase, leaderboard="blind")
    script = api_client(participant)
    assert script.get(f"{TASK}/submissions").json()["submissions"][0]["scores"] is None
    assert script.post(f"/api/v1/submissions/{scored.pk}/primary").json()["scores"] is None


def test_the_lists_queries_do_not_grow(participant, scored, test_set):
    script, counts = api_client(participant), set()
    for _ in range(2):
        with CaptureQueriesContext(connection) as captured:
            script.get(f"{TASK}/submissions")
        counts.add(len(captured))
        submit(participant, test_set)
    assert len(counts) == 1


def test_tokens(participant, rival):
    script = api_client(participant)
    made = script.post("/api/v1/tokens", {"name": "Lab"}, JSON).json()
    second = Client(headers={"Authorization": f"Bearer {made['token']}"})
    assert [token["name"] for token in second.get("/api/v1/tokens").json()] == ["Tests", "Lab"]
    assert api_client(rival).delete(f"/api/v1/tokens/{made['id']}").status_code == 404
    assert script.delete(f"/api/v1/tokens/{made['id']}").status_code == 204
    assert second.get("/api/v1/me").status_code == 401


def test_a_new_token_is_never_replayed(participant):
    script, key = api_client(participant), {"Idempotency-Key": "once"}
    replies = [script.post("/api/v1/tokens", {"name": "Lab"}, JSON, headers=key) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 409]
    assert participant.tokens.filter(name="Lab").count() == 1


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "", "", 404),
        ("POST", "no/such/thing", "", 404),
        ("GET", "tasks/nara", "", 404),
        ("GET", "tasks/a%00b", "", 404),
        ("DELETE", "tasks", "", 405),
        ("POST", "tokens", "{", 400),
        ("POST", "tokens", "{}", 422),
        ("POST", "tokens", '{"name": "\\ud800"}', 400),
        ("POST", "tasks/kyoto/tracks/ja-en/check", "", 422),
    ],
)
def test_every_error_is_json(participant, test_set, method, path, body, status):
    script = api_client(participant)
    script.handler.enforce_csrf_checks = True
    response = script.generic(method, f"/api/v1/{path}", body, JSON)
    assert response.status_code == status
    assert isinstance(response.json()["detail"], str)


def test_the_openapi_document_describes_every_call(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert "/api/v1/tasks/{task}/tracks/{track}/check" in paths
    assert all(call["description"] for calls in paths.values() for call in calls.values())
    for post in (calls["post"] for calls in paths.values() if "post" in calls):
        assert [each["name"] for each in post["parameters"]].count("Idempotency-Key") == 1
