import pytest

from tests.platform.annotation.campaigns import (
    careful,
    careless,
    long_test_set,
    new_annotator,
    new_campaign,
    rate_batch,
)
from tests.platform.human.rated import settled
from tests.platform.world import change, run_jobs
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo_platform.annotation.ratings import ratings_of
from yakugo_platform.jobs.models import Job

POLL = {"HX-Request": "true"}


@pytest.fixture
def rated_set(task, phase):
    test_set = long_test_set(task, phase, length=6)
    test_set.submissions.update(scores={"bleu": 30})
    return test_set


def results_of(client, campaign):
    return client.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/").url


def means(client, address):
    settled(client, address)
    return {s["name"]: s["mean"] for s in client.get(f"{address}ranking.json").json()["systems"]}


def likes_uji(item):
    return careful(item) + 20 * (item.systems == "Uji")


@pytest.mark.parametrize("protocol", ["direct", "contrastive"])
def test_a_campaign_is_ranked_reviewed_and_published(client, desk, organiser, rated_set, protocol):
    campaign = new_campaign(organiser, rated_set, protocol=protocol)
    assert client.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/").status_code == 404
    address = results_of(desk, campaign)
    assert "No rating counts yet" in settled(desk, address).text
    rate_batch(new_annotator(organiser, campaign, "secret-ann"), likes_uji)
    found = means(desk, address)
    assert next(iter(found)) == "Uji"
    assert "Reference" in found
    assert "match no entry" not in desk.get(address).text
    uji = rated_set.submissions.get(name="Uji")
    assert uji.upload.lines[0].split()[-1] in desk.get(f"{address}review/").text

    ours, appraises = (
        parse_ratings([(kind, desk.get(f"{address}ratings-{kind}.csv").content)])
        for kind in ("yakugo", "appraise")
    )
    assert (len(appraises), appraises.once.sum()) == (len(ours), ours.once.sum())
    assert rank(appraises).to_frame().round(9).equals(rank(ours).to_frame().round(9))

    desk.post(f"{address}publish/")
    uji.refresh_from_db()
    assert uji.human_scores["human"] == found["Uji"]
    assert "secret-ann" not in client.get(address).text


@pytest.mark.parametrize("protocol", ["esa", "contrastive-esa", "mqm"])
def test_a_span_campaign_is_ranked_by_wmt24_and_exported_whole(
    desk, organiser, rated_set, protocol
):
    def answer(item):
        ends = [item.damage] if item.damage else []
        ends += [] if item.systems == "Uji" else [(0, 1)]
        spans = [{"start": start, "end": end, "severity": "major"} for start, end in ends]
        if protocol == "mqm":
            return {"spans": [span | {"category": "Other"} for span in spans]}
        return {"score": 90 - 30 * len(spans), "spans": spans}

    campaign = new_campaign(organiser, rated_set, protocol=protocol)
    rate_batch(new_annotator(organiser, campaign, "secret-ann"), answer)
    address = results_of(desk, campaign)
    assert next(iter(means(desk, address))) == "Uji"
    assert desk.get(f"{address}ranking.json").json()["method"] == "wmt24"
    assert '<mark class="tone-major">' in desk.get(f"{address}review/?system=Reference").text
    ours, *others = (
        list(parse_ratings([(name, desk.get(f"{address}ratings-{name}").content)]))
        for name in ("yakugo.csv", "mqm.tsv", "pearmut.jsonl")
    )
    assert others == [ours, ours]
    assert len(ours) == len(ratings_of(campaign))


def test_the_ranking_and_its_export_follow_who_is_left_out(desk, organiser, rated_set):
    campaign = new_campaign(organiser, rated_set, ratings_each=2)
    address = results_of(desk, campaign)
    rate_batch(new_annotator(organiser, campaign, "Careful"), likes_uji)
    alone = means(desk, address)
    lazy = new_annotator(organiser, campaign, "Lazy")
    rate_batch(lazy, careless)
    assert means(desk, address) == alone
    assert "1 annotator is left out" in desk.get(address).text
    export = desk.get(f"{address}ratings-yakugo.csv").content
    assert {s.name: s.mean for s in rank(parse_ratings([("export", export)])).systems} == alone
    change(lazy, ruling=True)
    assert means(desk, address)["Uji"] < alone["Uji"]


def test_an_open_page_does_not_rank_without_end(desk, organiser, rated_set):
    campaign = new_campaign(organiser, rated_set)
    address = results_of(desk, campaign)
    assert "hx-trigger" in desk.get(address).text
    run_jobs()
    rate_batch(new_annotator(organiser, campaign, "Ann"), screens=2)
    page = desk.get(address, headers=POLL).text
    assert "More ratings have arrived" in page
    assert "hx-trigger" not in page
    assert not Job.objects.filter(status__in=Job.ACTIVE).exists()
