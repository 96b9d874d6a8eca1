import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from tests.platform.human.rated import imported, published, ratings_text
from tests.platform.world import change, run_jobs, submit, viewer_of
from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.human.rankings.imports import add_files
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.refusals import Forbidden
from yakugo_platform.release import freezing
from yakugo_platform.tasks.models import Task, Texts

PAGE = "/tasks/kyoto/organise/release/"


def logged(task):
    return [entry.message["template"] for entry in task.log.filter(actor__username="organiser")]


def test_freezing_stops_uploads_until_it_is_undone(act, task, participant, test_set):
    act("freeze")
    act("freeze")
    with pytest.raises(Forbidden, match="frozen"):
        submit(participant, test_set)
    act("unfreeze")
    submit(participant, test_set)
    assert logged(task) == ["Froze the results.", "Unfroze the results."]


def test_freezing_waits_for_every_score(act, desk, task, participant, test_set):
    submit(participant, test_set)
    for queue in ("scoring", "analysis"):
        assert "still being scored: 1" in desk.get(PAGE).text
        assert "still being scored: 1" in act("freeze").text
        assert not task.frozen_at
        run_jobs(queue)
    act("freeze")
    assert task.frozen_at


def test_freezing_waits_for_baselines(act, organiser, test_set):
    run = BaselineRun.objects.create(
        test_set=test_set, system="plain", model_names=[], beam=1, requested_by=organiser
    )
    run_baseline.enqueue(run.pk)
    assert "Baselines still running: 1" in act("freeze").text


def test_a_published_ranking_must_match_its_ratings(act, task, organiser, test_set):
    evaluation = published(organiser, imported(organiser, test_set))
    more = File("more.csv", ratings_text(annotators=["late"]).encode())
    add_files(viewer_of(organiser, test_set), evaluation, [more])
    run_jobs()
    assert "Publish it again" in act("freeze").text
    published(organiser, evaluation)
    act("freeze")
    assert task.frozen_at


def test_release_needs_a_freeze_and_a_confirmation(act, client, task, test_set):
    reference = test_set.url("tasks:data", "reference.txt")
    assert "Freeze the results first" in act("release", confirmed="on").text
    act("freeze")
    assert "Tick the box" in act("release").text
    assert client.get(reference).status_code == 302
    act("release", confirmed="on")
    assert "meanders" in client.get(reference).text
    assert logged(task)[-1] == "Released the data of {phase} to everyone."


@pytest.mark.parametrize(("action", "stays_frozen"), [("withdraw", True), ("unfreeze", False)])
def test_a_release_can_be_withdrawn(act, task, action, stays_frozen):
    act("freeze")
    act("release", confirmed="on")
    act(action)
    assert (task.phases.get().released_at, bool(task.frozen_at)) == (None, stays_frozen)


def test_it_is_all_for_organisers_even_after_the_release(act, client_of, participant):
    act("freeze")
    act("release", confirmed="on")
    member = client_of(participant)
    assert member.get(PAGE).status_code == member.get(f"{PAGE}archive.zip").status_code == 403
    assert member.post(f"{PAGE}act/", {"action": "unfreeze"}).status_code == 403


@pytest.mark.parametrize(("opens", "closes"), [(1, 2), (-1, 1)])
def test_only_a_closed_phase_is_released(act, client, task, test_set, opens, closes):
    times = {"opens": in_days(opens), "closes": in_days(closes)}
    later = task.phases.create(slug="later", **times)
    texts = Texts(sources=["雨。"], references=[["Rain."]], terms=[[]])
    secret = set_texts(test_set.track, later, texts, None)
    act("freeze")
    assert "later has not closed" in act("release", phase="later", confirmed="on").text
    act("release", confirmed="on")
    statuses = [client.get(each.url("tasks:data", "reference.txt")) for each in (test_set, secret)]
    assert [response.status_code for response in statuses] == [200, 302]


def test_a_running_extension_holds_the_freeze_back(desk, task, phase, scored):
    change(task, description="Kyoto")
    change(phase, closes=in_days(-1))
    assert desk.get("/tasks/kyoto/organise/").context["next_step"].page == "release:index"
    scored.team.extensions.create(phase=phase, closes=in_days(1))
    assert desk.get("/tasks/kyoto/organise/").context["next_step"].page == "submissions:list"
    assert "Arashi has an extension in main" in desk.get(PAGE).text


@pytest.mark.django_db(transaction=True)
def test_nothing_gets_in_after_a_freeze(organiser, participant, task, test_set, monkeypatch):
    """The upload arrives after the freeze has found nothing pending, and before it commits."""
    checked, settle = threading.Event(), freezing.obstacles

    def slowly(task):
        found = settle(task)
        checked.set()
        time.sleep(0.3)
        return found

    def press():
        freezing.freeze(Viewer(organiser, Task.objects.get()))
        connection.close()

    monkeypatch.setattr(freezing, "obstacles", slowly)
    with ThreadPoolExecutor(1) as pool:
        frozen = pool.submit(press)
        checked.wait(10)
        with pytest.raises(Forbidden, match="frozen"):
            submit(participant, test_set)
        frozen.result()
    assert not test_set.submissions.exists()


def in_days(days):
    return timezone.now() + timedelta(days=days)
