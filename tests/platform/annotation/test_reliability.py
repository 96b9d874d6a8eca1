import pytest

from tests.platform.annotation.campaigns import (
    answer,
    careless,
    long_test_set,
    new_annotator,
    new_campaign,
    rate_batch,
)
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo.ratings.writing import ratings_csv
from yakugo_platform.annotation import campaigns, reliability
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.annotation.ratings import ratings_of


def verdicts(annotator):
    """The dashboard's, the results', and that of `yakugo rank` on the export."""
    annotator.refresh_from_db()
    ratings = ratings_of(annotator.campaign)
    exported = parse_ratings([("ratings.csv", ratings_csv(ratings).encode())])
    return {annotator.verdict, *(rank(each).annotators[0].verdict for each in (ratings, exported))}


@pytest.fixture
def test_set(task, phase):
    return long_test_set(task, phase, 60)


def test_a_careful_batch_does_not_excuse_careless_ones(viewer, campaign, first):
    rate_batch(first)
    assert verdicts(first) == {"reliable"}
    rate_batch(first, careless)
    assert verdicts(first) == {"unreliable"}
    assert take_batch(first) is None
    campaigns.rule(viewer, first, counts=True)
    rate_batch(first, careless)
    assert verdicts(first) == {"unreliable"}
    assert (first.reliability["batches"], first.reliability["failed"]) == (3, 2)


def test_stopping_one_item_short_does_not_avoid_the_test(first):
    rate_batch(first, careless, screens=99)
    assert verdicts(first) == {"unreliable"}


def test_the_dashboard_agrees_with_the_results_after_every_answer(organiser, test_set):
    annotator = new_annotator(organiser, new_campaign(organiser, test_set, sentences=6), "A1")
    batch, seen = take_batch(annotator), []
    for screen in screens_of(batch):
        answer(batch, screen, [60])
        if batch.items.filter(kind="output", score=60).exists():
            seen.append(verdicts(annotator))
    for screen in screens_of(batch):
        if screen[0].kind == "degraded":
            answer(batch, screen, [10])
            seen.append(verdicts(annotator))
    assert list(dict.fromkeys(map(tuple, seen))) == [("unknown",), ("unreliable",), ("reliable",)]


@pytest.mark.parametrize(("sentences", "is_too_small"), [(4, True), (5, False)])
def test_a_campaign_too_small_to_test_anyone_says_so(
    client_of, organiser, test_set, sentences, is_too_small
):
    client, new = client_of(organiser), "/tasks/kyoto/campaigns/new/"
    choices = {field.name: field.value() or "" for field in client.get(new).context["form"]}
    choices["sentences"] = sentences
    cost = client.post(new, choices, headers={"HX-Request": "true"})
    for page in (cost, client.post(new, choices, follow=True)):
        assert ("too small to test" in page.text) == is_too_small


def test_a_test_that_an_answer_overtakes_is_run_again(campaign, first, monkeypatch):
    batch = rate_batch(first)
    copy = next(screen for screen in screens_of(batch) if screen[0].kind == "degraded")

    def read_then_overtake(*arguments):
        monkeypatch.undo()
        ratings = reliability.ratings_by(*arguments)
        answer(batch, copy, [0])
        return ratings

    monkeypatch.setattr(reliability, "ratings_by", read_then_overtake)
    reliability.check_reliability(campaign, first.pk)
    first.refresh_from_db()
    assert first.reliability["drop"] == rank(ratings_of(campaign)).annotators[0].drop
