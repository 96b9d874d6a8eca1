from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.annotation.campaigns import (
    answer,
    careless,
    new_annotator,
    new_campaign,
    rate_batch,
)
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.coverage import coverage
from yakugo_platform.annotation.models import Item
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.annotation.progress import Completion
from yakugo_platform.annotation.ratings import left_out, ratings_of, revision


def outputs(batch, **filters):
    return sorted(batch.items.filter(kind="output", **filters).values_list("systems", "sentence"))


def waiting(campaign):
    return campaign.batches.filter(annotator=None)


def test_asking_twice_gives_the_same_batch(first):
    assert take_batch(first) == take_batch(first)


def test_two_annotators_rate_the_same_items_and_both_count(organiser, test_set):
    campaign = new_campaign(organiser, test_set, ratings_each=2)
    one = new_annotator(organiser, campaign, "A1")
    batch = rate_batch(one)
    assert take_batch(one) is None
    assert Completion(campaign).annotators_short == 1
    assert outputs(rate_batch(new_annotator(organiser, campaign, "A2"))) == outputs(batch)
    assert {row[1:] for row in coverage(campaign)} == {(40, 20, 20)}
    assert (one.verdict, Completion(campaign).percent) == ("reliable", 100)


def test_an_unreliable_annotators_items_are_rated_again(campaign, first, second):
    batch = rate_batch(first, careless)
    assert left_out(campaign) == [first]
    assert take_batch(first) is None
    assert (Completion(campaign).percent, coverage(campaign)[0].rated) == (0, 0)
    again = rate_batch(second)
    assert outputs(again) == outputs(batch)
    assert (again.screens, second.verdict) == (100, "reliable")
    assert len(ratings_of(campaign)) == 200


def test_a_ruling_reverses_that_and_can_be_undone(viewer, campaign, first):
    rate_batch(first, careless)
    before = revision(campaign)
    campaigns.rule(viewer, first, counts=True)
    assert (left_out(campaign), waiting(campaign).count()) == ([], 0)
    assert revision(campaign) != before
    campaigns.rule(viewer, first, counts=None)
    assert (left_out(campaign), waiting(campaign).count()) == ([first], 1)


def test_no_ruling_deletes_a_rating_or_asks_for_one_twice(viewer, campaign, first, second):
    rate_batch(first, careless)
    rate_batch(second, screens=3)
    for counts in (True, False, True, None):
        campaigns.rule(viewer, first, counts)
        assert not waiting(campaign).exists()
    assert Item.objects.exclude(score=None).count() == 103


def test_only_the_rest_of_an_abandoned_batch_is_handed_out(campaign, first, second):
    batch = rate_batch(first, screens=30)
    assert take_batch(second) is None
    campaign.batches.update(active_at=timezone.now() - timedelta(hours=25))
    assert outputs(take_batch(second)) == outputs(batch, score=None)
    assert len(ratings_of(campaign)) == 30


@pytest.mark.parametrize("screens", [96, 99])
def test_the_last_few_items_of_a_batch_are_finished_too(viewer, campaign, first, second, screens):
    rate_batch(first, screens=screens)
    campaigns.revoke(viewer, first)
    if take_batch(second):
        rate_batch(second)
    assert {row[1:] for row in coverage(campaign)} == {(20, 20, 20)}
    assert Completion(campaign).percent == 100


def test_coming_back_takes_a_batch_out_of_the_pool_again(viewer, campaign, first):
    batch = rate_batch(first, screens=2)
    campaigns.return_batch(viewer, first)
    assert waiting(campaign).count() == 1
    answer(batch, screens_of(batch)[2], [50])
    assert not waiting(campaign).exists()
    assert Completion(campaign).to_do == 97


def test_revoking_a_link_frees_its_batch(viewer, first, second):
    batch = rate_batch(first, screens=2)
    campaigns.revoke(viewer, first)
    assert outputs(take_batch(second)) == outputs(batch, score=None)


def test_contrastive_screens_go_back_in_pairs(organiser, test_set):
    campaign = new_campaign(organiser, test_set, protocol="contrastive")
    batch = rate_batch(new_annotator(organiser, campaign, "A1"), careless)
    again = rate_batch(new_annotator(organiser, campaign, "A2"))
    assert outputs(again) == outputs(batch)
    assert {len(screen) for screen in screens_of(again)} == {2}
    assert [annotator.verdict for annotator in campaign.annotators.all()] == [
        "unreliable",
        "reliable",
    ]
