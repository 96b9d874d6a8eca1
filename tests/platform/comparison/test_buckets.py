import re

import numpy as np
import pytest
from django.template.loader import render_to_string

from yakugo.metrics.statistics import Statistics
from yakugo_platform.comparison.buckets import (
    TERM_EDGES,
    Bucket,
    bucket_scores,
    even_edges,
    lengths,
)
from yakugo_platform.comparison.charts import bucket_chart


def buckets_of(values, edges, smallest):
    """Of a system whose score in each sentence is that sentence's value."""
    system = Statistics({"ribes": np.column_stack([values, np.full(len(values), 100)])}, ["ribes"])
    return bucket_scores((system, system), "ribes", np.array(values), edges, smallest)


def test_each_bucket_is_scored_as_a_corpus():
    buckets = buckets_of([0, 2, 2, 5, 6, 30], TERM_EDGES, 1)
    assert [bucket[:2] for bucket in buckets] == [("0", 1), ("2", 2), ("5–6", 2), ("30", 1)]
    assert [bucket.a for bucket in buckets] == pytest.approx([0, 2, 5.5, 30])


def test_no_bucket_is_small_and_none_is_left_out():
    random = np.random.default_rng(0)
    for _ in range(100):
        values = random.geometric(0.3, random.integers(20, 200))
        for edges in (TERM_EDGES, even_edges(values)):
            sizes = [bucket.sentences for bucket in buckets_of(values, edges, 20)]
            assert min(sizes) >= 20
            assert sum(sizes) == len(values)


def test_length_is_in_words_or_characters():
    assert lengths(["two words", ""], "en").tolist() == [2, 0]
    assert lengths(["京都の寺"], "ja").tolist() == [4]


def test_a_negative_scores_bar_hangs_from_zero():
    chart = bucket_chart([Bucket("short", 20, -1, 1)])
    svg = render_to_string("comparison/bars.svg", {"chart": chart})
    assert re.findall(r'class="[ab]" d="M\d+ (\d+)V(\d+)', svg) == [("100", "190"), ("100", "10")]
