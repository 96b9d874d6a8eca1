from datetime import timedelta

import pytest
from django.utils import timezone

from yakugo.formats.test_sets import TestSet
from yakugo.messages import InputError
from yakugo_platform.organising.shared_data import overlaps_at
from yakugo_platform.organising.test_data import set_texts

NOW = timezone.now()


def day(number):
    return NOW + timedelta(days=number)


def sentences(numbers, source="第{}の寺は古い。", reference="Temple {} is old."):
    lines = [[text.format(number) for number in numbers] for text in (source, reference)]
    return TestSet(lines[0], [lines[1]], [[] for _ in numbers])


@pytest.fixture
def store(task):
    task.phases.create(slug="dev", opens=day(-1), closes=day(5))
    task.phases.create(slug="test", opens=day(5), closes=day(9))

    def run(phase, data, pair="ja-en", **options):
        source, target = pair.split("-")
        track, _ = task.tracks.get_or_create(
            slug=pair, source_language=source, target_language=target
        )
        return set_texts(track, task.phases.get(slug=phase), data, None, **options)

    return run


@pytest.mark.parametrize("order", [("dev", "test"), ("test", "dev")])
@pytest.mark.parametrize(
    ("second", "pair"),
    [
        (sentences(range(40)), "ja-en"),
        (sentences([7, 3, 5]), "ja-en"),
        (sentences(range(25, 200)), "ja-en"),
        (sentences(range(40), reference="Tempel {} ist alt."), "ja-de"),
        (sentences(range(40), "寺{}", "temple {} is old ."), "ja-en"),
        (sentences(range(40), "Temple {} is old.", "第{}の寺は古い。"), "en-ja"),
    ],
    ids=["the same", "a sample", "a part", "the sources", "tokenised references", "reversed"],
)
def test_a_phase_may_not_use_a_later_one_s_data(store, task, order, second, pair):
    store(order[0], sentences(range(40)))
    with pytest.raises(InputError, match=r"· dev and .* · test have \d+% of their text"):
        store(order[1], second, pair)
    assert not task.phases.get(slug=order[1]).test_sets.exists()


def test_a_few_sentences_in_common_are_no_overlap(store):
    store("test", sentences(range(40)))
    assert store("dev", sentences(range(37, 80))).length == 43


def test_data_that_is_named_for_both_can_be_corrected_afterwards(store):
    store("test", sentences(range(40)))
    store("dev", sentences(range(40)), shared_with=["test"])
    assert store("dev", sentences(range(39))).length == 39
    assert store("test", sentences(range(38))).length == 38


@pytest.mark.parametrize(
    ("opens", "closes", "count"), [(6, 20, 0), (4, 9, 1), (-9, -5, 1), (-1, 5, 0)]
)
def test_new_times_are_checked_where_they_change_what_is_given_away(store, opens, closes, count):
    store("dev", sentences(range(40)))
    later = store("test", sentences(range(40)), shared_with=["dev"]).phase
    assert len(overlaps_at(later, day(opens), day(closes))) == count
