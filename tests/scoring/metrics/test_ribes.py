import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo.metrics.scorer import Scorer

WORDS = st.lists(st.sampled_from("abcd"), max_size=12)


def ribes(lines, *references):
    scorer = Scorer(references, [[]] * len(lines), "en")
    return scorer.statistics(lines, ["ribes"]).score("ribes")


def by_definition(output, reference):
    def starts(ngram, words):
        return [i for i in range(len(words)) if words[i : i + len(ngram)] == ngram]

    def place(i):
        for window in range(len(output)):
            for first in (i - window, i):
                ngram = output[first : first + window + 1] if first >= 0 else []
                found = starts(ngram, reference)
                if len(ngram) > window and len(found) == len(starts(ngram, output)) == 1:
                    return [found[0] + i - first]
        return []

    places = [found for i in range(len(output)) for found in place(i)]
    pairs = [a < b for a, b in combinations(places, 2)] or [len(places) == len(reference) == 1]
    if not places:
        return 0
    brevity = min(1, math.exp(1 - len(reference) / len(output)))
    return 100 * sum(pairs) / len(pairs) * (len(places) / len(output)) ** 0.25 * brevity**0.1


@settings(max_examples=200)
@given(st.lists(st.tuples(WORDS, WORDS.filter(bool)), min_size=1, max_size=3))
def test_ribes_follows_its_definition(pairs):
    lines, reference = ([" ".join(words) for words in side] for side in zip(*pairs, strict=True))
    expected = sum(by_definition(*pair) for pair in pairs) / len(pairs)
    assert ribes(lines, reference) == pytest.approx(expected, abs=1e-6)


def test_swapped_names_leave_one_pair_of_six_in_order():
    assert ribes(["Ann saw it Bo"], ["Bo saw it Ann"]) == pytest.approx(100 / 6)


def test_the_best_reference_counts_and_an_empty_one_does_not():
    assert ribes(["a b c", "d"], ["c b a", ""], ["a b c", ""]) == 100
