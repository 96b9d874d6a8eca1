from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.forms import form_fields
from tests.platform.world import GOOD, SENTENCES, api_client, attachment, change, submit
from yakugo_platform.access import Viewer
from yakugo_platform.jobs.models import Job
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.participating.batches import Batch
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Texts
from yakugo_platform.web.forms import received

PAGE, API = "/tasks/kyoto/upload/", "/api/v1/tasks/kyoto/uploads"
RUSSIAN = ["Храм построил сёгун Асикага.", "Река Камо течёт через город.", "В саду много камней."]
SHORT = GOOD[:2]


@pytest.fixture(autouse=True)
def tracks(task, phase, test_set):
    def add(slug, target, references, **fields):
        track = task.tracks.create(
            slug=slug, source_language="ja", target_language=target, **fields
        )
        count = len(references)
        texts = Texts(
            sources=SENTENCES.sources[:count], references=[references], terms=[[]] * count
        )
        return set_texts(track, phase, texts, None)

    return {
        "ja-en": test_set,
        "ja-en-noterm": add("ja-en-noterm", "en", GOOD, condition="noterm"),
        "ja-ru": add("ja-ru", "ru", RUSSIAN),
        "short": add("short", "en", SHORT),
    }


def files(**contents):
    return [attachment(lines, f"{name}.txt") for name, lines in contents.items()]


def uploaded():
    return list(Submission.objects.values_list("upload__file_name", "test_set__track__slug"))


def match(user, chosen=(), **contents):
    return api_client(user).post(API + "/match", {"files": files(**contents), "tracks": chosen})


def test_files_find_their_tracks_by_name_length_and_language(participant):
    found = match(participant, a_jaen_noterm=GOOD, b=RUSSIAN, c=SHORT, d=GOOD, e=GOOD * 2).json()
    assert [(each["track"], each["evidence"]) for each in found] == [
        ("ja-en-noterm", "name"),
        ("ja-ru", "contents"),
        ("short", "contents"),
        (None, None),
        (None, None),
    ]
    assert found[3]["question"].startswith("It fits ja-en, ja-en-noterm.")
    assert "fits no track" in found[4]["question"]
    assert not uploaded()


def test_a_file_that_cannot_be_read_says_why(participant):
    [found] = match(participant, a="\n".join(RUSSIAN).encode("cp1251")).json()
    assert found["track"] is None and "UTF-8" in found["refusal"].upper()


def test_two_files_never_share_a_track(participant):
    both = {"big_jaru": RUSSIAN, "small_jaru": RUSSIAN}
    assert [each["track"] for each in match(participant, **both).json()] == [None, None]
    assert [each["track"] for each in match(participant, ["", "ja-ru"], **both).json()] == [
        None,
        "ja-ru",
    ]
    assert "Another file" in match(participant, ["ja-ru"] * 2, **both).json()[0]["refusal"]


def test_a_file_is_not_compared_with_sources_that_the_team_may_not_read(task, participant, tracks):
    team = Viewer(participant, task).team
    change(team, all_tracks=False)
    team.tracks.set([tracks["ja-en"].track])
    unnamed, named = match(participant, b=RUSSIAN, b_jaru=RUSSIAN[:1]).json()
    assert unnamed["track"] is None
    assert "not approved" in named["refusal"]


def test_the_page_shows_the_matching_and_uploads_what_was_chosen_once(participant, client_of):
    client, contents = client_of(participant), {"a": GOOD, "b": RUSSIAN, "c": SHORT}
    shown = client.post(PAGE, {"files": files(**contents)})
    fields = form_fields(shown, "a.txt")
    assert [fields[f"track:{name}.txt"] for name in "abc"] == ["", "ja-ru", "short"]
    unanswered = client.post(PAGE, fields | {"files": files(**contents), "upload": ""})
    assert "No file was uploaded" in unanswered.text and not uploaded()
    fields |= {"track:a.txt": "ja-en", "track:c.txt": "(none)", "name": "Big", "upload": ""}
    for _ in range(2):
        assert client.post(PAGE, fields | {"files": files(**contents)}).status_code == 302
    assert sorted(uploaded()) == [("a.txt", "ja-en"), ("b.txt", "ja-ru")]
    assert set(Submission.objects.values_list("name", flat=True)) == {"Big"}


def test_the_page_uploads_nothing_whose_matching_it_has_not_shown(participant, client_of):
    client_of(participant).post(PAGE, {"files": files(b_jaru=RUSSIAN), "upload": ""})
    assert not uploaded()


def test_each_wrong_file_needs_its_own_confirmation(participant, client_of):
    def send(*confirmed):
        fields = {"track:a.txt": "ja-en", "track:b.txt": "ja-ru", "anyway": confirmed, "upload": ""}
        return client_of(participant).post(PAGE, fields | {"files": files(a=RUSSIAN, b=GOOD)})

    assert send().text.count("Upload it anyway") == 2
    assert send("a.txt").text.count("This seems to be the wrong file.") == 1
    assert not uploaded()
    send("a.txt", "b.txt")
    assert len(uploaded()) == 2


def test_every_refusal_is_named_and_nothing_is_spent(participant, phase, test_set):
    change(phase, daily_limit=1)
    submit(participant, test_set)
    sent = {"files": files(a=GOOD, b=RUSSIAN[:2], c=SHORT), "tracks": ["ja-en", "ja-ru", "short"]}
    answer = api_client(participant).post(API, sent)
    first, quota, length = answer.json()["detail"].splitlines()
    assert answer.status_code == 400 and first.startswith("No file was uploaded")
    assert quota.startswith("a.txt: Your team has reached") and length.startswith("b.txt: It has 2")
    assert len(uploaded()) == 1


def test_a_slot_that_goes_meanwhile_takes_back_the_files_before_it(
    task, participant, tracks, phase
):
    change(phase, daily_limit=1)
    batch = Batch.of(Viewer(participant, task), "", timezone.now())
    sent = list(map(received, files(b=RUSSIAN, c=SHORT)))
    matches = batch.match(sent, ["ja-ru", "short"], "utf-8")
    submit(participant, tracks["short"], SHORT)
    jobs = Job.objects.count()
    with pytest.raises(Forbidden, match=r"c\.txt: Your team has reached"):
        batch.upload(matches, [])
    assert uploaded() == [("output.txt", "short")] and Job.objects.count() == jobs


def test_the_deadline_and_the_choice_of_a_phase_hold(task, participant, phase, test_set):
    def send(query=""):
        sent = {"files": files(a=GOOD, b=RUSSIAN), "tracks": ["ja-en", "ja-ru"]}
        return api_client(participant).post(API + query, sent)

    later = task.phases.create(slug="later")
    set_texts(test_set.track, later, SENTENCES, None, shared_with=["main"])
    assert "Several phases are open" in send().json()["detail"]
    assert "b.txt" in send("?phase=later").json()["detail"]
    assert [entry["phase"] for entry in send("?phase=main").json()] == ["main", "main"]
    change(phase, closes=timezone.now() - timedelta(seconds=1))
    late = send("?phase=main")
    assert late.status_code == 403 and late.json()["detail"].count("The deadline passed") == 2
    assert len(uploaded()) == 2
