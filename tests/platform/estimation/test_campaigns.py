from statistics import fmean

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.platform.annotation.campaigns import new_annotator, rate_batch
from tests.platform.estimation.helpers import PAGE, estimates
from tests.platform.human.rated import settled
from tests.platform.world import change, run_jobs
from yakugo_learned.estimation import head
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.estimation.jobs import order_campaign
from yakugo_platform.estimation.models import Opening
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.publishing import publish
from yakugo_platform.release.layout import parts_of
from yakugo_platform.release.readme import readme
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.submissions.stored import lines_of


@pytest.fixture
def ask(desk, test_set):
    entries = list(test_set.submissions.values_list("pk", flat=True))
    form = {"name": "Worst", "submissions": entries, "rates_reference": "on", "sentences": 40}
    form |= {"ratings_each": 1, "protocol": "direct", "seed": 3, "doubtful_first": "on"}
    return lambda: desk.post("/tasks/kyoto/campaigns/new/", form, follow=True)


def test_the_first_batch_has_every_system_on_the_most_doubtful_half(ask, test_set, desk):
    assert "will open once" in ask().text and not Campaign.objects.exists()
    run_jobs()
    order_campaign.work(Opening.objects.get().pk, lambda *steps: None)
    campaign = Campaign.objects.get()
    assert campaign.get_absolute_url() in desk.get(PAGE).text
    by_entry = [estimates(test_set, lines_of(entry)) for entry in test_set.submissions.all()]
    worst = sorted(range(40), key=lambda index: fmean(each[index].score for each in by_entry))
    first = campaign.batches.earliest("pk").items
    assert sorted(first.filter(kind="output").values_list("sentence", "systems")) == sorted(
        (index, system.name) for index in worst[:20] for system in campaign.systems.all()
    )
    assert first.filter(kind="degraded").count() == 10


def test_its_ranking_is_called_biased_until_all_is_rated(ask, organiser, desk):
    ask()
    run_jobs()
    campaign = Campaign.objects.get()
    annotator = new_annotator(organiser, campaign, "A1")
    ranking = desk.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/").url
    for is_biased in (True, False):
        rate_batch(annotator)
        for page in (campaign.get_absolute_url(), ranking):
            assert ("20 of the 40 sentences" in (text := settled(desk, page).text)) is is_biased
            assert ("is biased" in text) is is_biased


def test_whoever_reads_it_as_published_is_told_of_the_bias(ask, organiser, desk, client, test_set):
    score_again(test_set)
    run_jobs()
    ask()
    run_jobs()
    campaign = Campaign.objects.get()
    annotator = new_annotator(organiser, campaign, "A1")
    ranking = desk.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/").url
    evaluation, viewer = Evaluation.objects.get(), Viewer(organiser, test_set.track.task)
    addresses = [ranking, test_set.get_absolute_url()]
    addresses.append("/api/v1/tasks/kyoto/tracks/zh-en/leaderboard")
    addresses += ["/tasks/kyoto/human/", "/api/v1/tasks/kyoto/correlations"]
    addresses.append(correlations := reverse("human:correlations", args=["kyoto"]))
    for kind in ("json", "tex"):
        addresses.append(f"{correlations}?file=correlations.{kind}")
        addresses.append(evaluation.url("human:ranking_file", kind))
        addresses.append(test_set.url("leaderboard:file", kind))

    def rate():
        rate_batch(annotator)
        settled(desk, ranking)

    def told():
        texts = [client.get(address).text for address in addresses]
        assert not any("{rated}" in text for text in texts)
        return {text.count("Human evaluation (Worst): This campaign rates") for text in texts}

    rate()
    publish(viewer, evaluation)
    assert told() == {1}
    change(viewer.task, frozen_at=timezone.now())
    assert "20 of the 40 sentences" in readme(viewer.task, parts_of(viewer))
    change(viewer.task, frozen_at=None)
    rate()
    assert told() == {1}, "What is published is still the biased one."
    publish(viewer, evaluation)
    assert told() == {0}


def test_it_is_refused_without_a_worker(ask, worker):
    worker.delete()
    assert "No worker can run the estimator" in ask().text and not Opening.objects.exists()


def test_a_failed_one_is_tried_again_or_cancelled(ask, desk, monkeypatch, tmp_path):
    ask(), ask()
    with monkeypatch.context() as broken:
        broken.setattr(head, "SHIPPED", tmp_path)
        run_jobs()
    again, dropped = (f"{PAGE}campaigns/{each.pk}/" for each in Opening.objects.all())
    desk.post(again, {"decision": "retry"})
    desk.post(dropped, {"decision": "cancel"})
    run_jobs()
    for stale in ("cancel", "retry"):
        assert "opened already" in desk.post(again, {"decision": stale}, follow=True).text
    assert Opening.objects.get().campaign == Campaign.objects.get()


def test_it_does_not_open_on_a_task_that_changed_meanwhile(ask, desk, test_set, task):
    ask()
    change(task, frozen_at=task.created_at)
    run_jobs()
    assert "results are frozen" in str(order_campaign.latest(Opening.objects.get().pk).reason)
    change(task, frozen_at=None)
    ask()
    test_set.submissions.first().delete()
    run_jobs()
    assert "has just been deleted" in desk.get(PAGE).text and not Campaign.objects.exists()
