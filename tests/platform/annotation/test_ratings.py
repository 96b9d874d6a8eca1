from tests.platform.annotation.campaigns import (
    add_entry,
    answer,
    new_annotator,
    new_campaign,
    rate_batch,
)
from yakugo_platform.annotation.models import Item
from yakugo_platform.annotation.pool import screens_of
from yakugo_platform.annotation.ratings import ratings_of, revision
from yakugo_platform.submissions.stored import lines_of


def test_a_new_campaign_has_no_ratings(campaign):
    assert list(ratings_of(campaign)) == []


def test_a_shared_translation_counts_for_each_system_under_one_id(organiser, test_set):
    add_entry(test_set, None, lines_of(test_set.submissions.get(name="Uji")), "Twin")
    campaign = new_campaign(organiser, test_set)
    rate_batch(new_annotator(organiser, campaign, "A1"))
    ratings = ratings_of(campaign)
    assert sorted(rating[:6] for rating in ratings) == sorted(
        ("A1", name, str(item.sentence + 1), item.kind, item.score, str(item.pk))
        for item in Item.objects.all()
        for name in item.systems.split("\n")
    )
    assert (ratings.pair, ratings.once.sum()) == ("zh-en", 100)
    assert len(ratings) >= 120
    assert set((ratings.end - ratings.start).round()) == {12}


def test_the_revision_follows_new_and_changed_answers(campaign, first):
    seen = [revision(campaign)]
    batch = rate_batch(first, screens=1)
    seen.append(revision(campaign))
    answer(batch, screens_of(batch)[0], [3])
    assert len({*seen, revision(campaign), revision(campaign)}) == 3
