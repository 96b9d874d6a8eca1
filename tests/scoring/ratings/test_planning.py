from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo.formats.files import read_lines
from yakugo.messages import InputError
from yakugo.ratings.planning import plan_campaign


def lines(name, count=200):
    random = Random(name)
    return [" ".join(f"w{random.randrange(9999)}" for _ in range(10)) for _ in range(count)]


REFERENCES = lines("reference")
OUTPUTS = {name: lines(name) for name in "ABCD"}


def plan(outputs=OUTPUTS, **options):
    return plan_campaign(outputs, REFERENCES, "en", **options)


def items(*batches):
    return [(s.sentence, item) for batch in batches for s in batch.screens for item in s.items]


def kinds(batch):
    return Counter(item.kind for _, item in items(batch))


def rated(batches):
    outputs = [(sentence, item) for sentence, item in items(*batches) if item.kind == "output"]
    return Counter((system, sentence) for sentence, item in outputs for system in item.systems)


def test_a_full_batch_has_its_controls_and_an_even_mix():
    for batch in plan().batches:
        assert kinds(batch) == {"output": 80, "repeat": 5, "reference": 5, "degraded": 10}
        assert Counter(system for system, _ in rated([batch])) == dict.fromkeys("ABCD", 20)


@pytest.mark.parametrize("width", [1, 2])
def test_each_control_is_far_from_its_twin(width):
    for batch in plan(width=width).batches:
        places = [
            ((screen.sentence, item.systems), item, place)
            for place, screen in enumerate(batch.screens)
            for item in screen.items
        ]
        twins = {key: (item, place) for key, item, place in places if item.kind == "output"}
        for key, control, place in places:
            twin, twin_place = twins[key]
            assert control is twin or abs(place - twin_place) > 40
            assert (control.text == twin.text) == (control.kind in ("output", "repeat"))
            assert (control.text == REFERENCES[key[0]]) == (control.kind == "reference")


def test_a_place_in_the_batch_does_not_give_a_control_away():
    batches = plan(ratings_each=10).batches
    places = Counter(
        place // 25
        for batch in batches
        for place, screen in enumerate(batch.screens)
        if screen.items[0].kind == "degraded"
    )
    assert all(200 < places[quarter] < 300 for quarter in range(4))


def test_the_last_screen_is_not_needed_for_the_test():
    for batch in plan(ratings_each=5).batches:
        keys = [(screen.sentence, screen.items[0].systems) for screen in batch.screens]
        twins = [s for s, key in zip(batch.screens, keys, strict=True) if key == keys[-1]]
        assert all(screen.items[0].kind != "degraded" for screen in twins)


def test_identical_outputs_are_rated_once():
    campaign = plan({"A": OUTPUTS["A"], "Copy": OUTPUTS["A"]}, sentences=80)
    (batch,) = campaign.batches
    assert {item.systems for _, item in items(batch)} == {("A", "Copy")}
    assert campaign.ratings == 100
    assert campaign.hours(36) == 1


def test_the_seed_decides_everything():
    assert plan(sentences=30) == plan(dict(reversed(OUTPUTS.items())), sentences=30)
    assert plan(sentences=30) != plan(sentences=30, seed=1)


@pytest.mark.parametrize("sentences", [5, 21])
def test_short_batches_can_still_test_reliability(sentences):
    assert {kinds(batch)["degraded"] for batch in plan(sentences=sentences).batches} == {10}


def test_a_contrastive_screen_shows_two_different_translations_on_either_side():
    campaign = plan({name: OUTPUTS[name] for name in "ABC"}, width=2)
    screens = [screen for batch in campaign.batches for screen in batch.screens]
    assert all(len({item.text for item in screen.items}) == 2 for screen in screens)
    left = Counter(screen.items[0].systems for screen in screens)
    assert min(left.values()) > len(screens) / 4


@settings(max_examples=60)
@given(
    st.lists(st.tuples(*[st.sampled_from(["", "a", "a b", "c d e"])] * 4), min_size=1, max_size=30),
    st.integers(1, 3),
    st.integers(10, 40),
    st.integers(1, 2),
)
def test_any_campaign_rates_every_system_on_every_sentence(rows, width, size, each):
    references, *outputs = zip(*rows, strict=True)
    options = {"width": width, "batch_size": size, "ratings_each": each}
    campaign = plan_campaign(dict(zip("ABC", outputs, strict=True)), references, "en", **options)
    assert rated(campaign.batches) == {(name, s): each for name in "ABC" for s in range(len(rows))}
    for batch in campaign.batches:
        assert len(batch.screens) <= size
        assert rated([batch]) == rated([campaign.batches[batch.group]])


def test_real_outputs_are_mixed_evenly(data):
    folder = data / "wmt21/en-ja"
    outputs = {path.stem: read_lines(path) for path in (folder / "systems").iterdir()}
    campaign = plan_campaign(outputs, read_lines(folder / "reference.txt"), "ja", sentences=200)
    for batch in campaign.batches:
        shares = Counter(system for system, _ in rated([batch]))
        assert len(shares) == 15
        assert max(shares.values()) - min(shares.values()) <= 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"outputs": {}}, "at least one system"),
        ({"outputs": {"A": ["x"]}}, "A has 1 sentences"),
        ({"outputs": {"A": REFERENCES}, "width": 2}, "two systems"),
        ({"sentences": 201}, "between 1 and 200"),
        ({"ratings_each": 0}, "at least one rating"),
        ({"batch_size": 3}, "at least 10"),
    ],
)
def test_an_impossible_campaign_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        plan(**options)


ESTIMATES = {index: Random(index).random() for index in range(200)}


@pytest.mark.parametrize("width", [1, 2])
def test_estimates_change_the_order_and_nothing_else(width):
    options = {"sentences": 150, "ratings_each": 2, "width": width}
    usual, ordered = plan(**options), plan(**options, estimates=ESTIMATES)
    assert ordered.sentences == usual.sentences
    assert rated(ordered.batches) == rated(usual.batches)
    assert (ordered.ratings, len(ordered.batches)) == (usual.ratings, len(usual.batches))
    first_round = ordered.batches[: len(ordered.batches) // 2]
    assert set(rated(first_round).values()) == {1} and len(rated(first_round)) == 4 * 150


def test_each_wave_has_every_system_on_the_most_doubtful_sentences_left():
    batches, worst_first = plan(estimates=ESTIMATES).batches, sorted(ESTIMATES, key=ESTIMATES.get)
    for wave in range(5):
        sentences = worst_first[40 * wave : 40 * wave + 40]
        expected = {(system, sentence): 1 for system in "ABCD" for sentence in sentences}
        assert rated(batches[2 * wave : 2 * wave + 2]) == expected
    for batch in batches:
        assert kinds(batch) == {"output": 80, "repeat": 5, "reference": 5, "degraded": 10}
        assert Counter(system for system, _ in rated([batch])) == dict.fromkeys("ABCD", 20)


@pytest.mark.parametrize("sentences", [7, 35, 200])
def test_documents_stay_whole_and_the_most_doubtful_come_first(sentences):
    documents = [("news", str(index // 7)) for index in range(200)]
    estimates = {index: -index for index in range(200)}
    options = {"documents": documents, "sentences": sentences, "batch_size": 10}
    usual, ordered = plan(**options), plan(**options, estimates=estimates)
    assert rated(ordered.batches) == rated(usual.batches)
    early, late = (rated([batch]) for batch in (ordered.batches[0], ordered.batches[-1]))
    assert min(sentence for _, sentence in early) >= min(sentence for _, sentence in late)
