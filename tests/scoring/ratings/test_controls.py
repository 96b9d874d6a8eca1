from collections import Counter
from itertools import pairwise

import pytest

from yakugo.ratings.planning import plan_campaign


def batches(sentences, systems):
    def lines(name):
        return [f"{name} says {number} in some other words" for number in range(sentences)]

    outputs = {f"s{number}": lines(f"s{number}") for number in range(systems)}
    return plan_campaign(outputs, lines("r"), "en", ratings_each=3, apart=True).batches


@pytest.mark.parametrize(("sentences", "systems"), [(20, 4), (8, 10), (60, 8)])
def test_a_source_never_comes_twice_in_a_row(sentences, systems):
    for batch in batches(sentences, systems):
        assert all(one.sentence != other.sentence for one, other in pairwise(batch.screens))


def test_a_sentences_translations_are_dealt_apart_and_the_systems_still_mixed():
    for batch in batches(100, 4):
        outputs = [screen for screen in batch.screens if screen.items[0].kind == "output"]
        assert len({screen.sentence for screen in outputs}) >= len(outputs) - 2
        shares = Counter(screen.items[0].systems for screen in outputs).values()
        assert max(shares) - min(shares) <= 4
