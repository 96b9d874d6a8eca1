import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import TER

from tests.scoring.metrics.oracle import with_none_for_missing
from yakugo.metrics.scorer import Scorer

LINE = st.lists(st.sampled_from(["a", "A", "b", "c", "d."]), max_size=10).map(" ".join)


def ter(lines, references, language="en"):
    scorer = Scorer(references, [[]] * len(lines), language)
    return scorer.statistics(lines, ["ter"]).score("ter")


@given(LINE, st.lists(LINE, min_size=1, max_size=2))
def test_ter_equals_sacrebleus(line, references):
    references = [[reference] for reference in references]
    expected = TER().corpus_score([line], with_none_for_missing(references)).score
    assert ter([line], references) == pytest.approx(expected)


@pytest.mark.parametrize(
    "change",
    [
        lambda words: words[30:] + ["x"] * 30,
        lambda words: ["x"] * 40 + words,
        lambda words: words[-3:],
        lambda words: words[:1],
        lambda words: words[:10] + words[50:] + words[10:20],
    ],
)
def test_ter_equals_sacrebleus_where_its_band_hides_the_best_path(change):
    words = [f"w{number}" for number in random.Random(0).sample(range(1000), 64)]
    lines, references = [" ".join(change(words))], [[" ".join(words)]]
    assert ter(lines, references) == pytest.approx(TER().corpus_score(lines, references).score)


def test_japanese_is_split_into_words():
    assert ter(["猫が走る。"], [["犬が走る。"]], "ja") == 25
