import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from yakugo.ratings.mann_whitney import p_greater, places


@pytest.mark.parametrize("levels", [2, 10, 10**9], ids=["mostly ties", "some ties", "no ties"])
@pytest.mark.parametrize(
    ("m", "n"), [(1, 1), (3, 4), (8, 8), (9, 9), (5, 300), (70, 2), (900, 800)]
)
def test_p_is_scipys(m, n, levels):
    random = np.random.default_rng(m)
    for _ in range(5):
        scores = random.integers(levels, size=m + n).astype(float)
        expected = mannwhitneyu(scores[:m], scores[m:], alternative="greater").pvalue
        assert p_greater(*np.split(places(scores), [m])) == pytest.approx(expected, rel=1e-9)


def test_nothing_to_compare_is_no_evidence():
    assert p_greater(places(np.zeros(0)), places(np.zeros(0))) == 1


def test_the_order_of_a_sum_breaks_no_tie():
    assert places(np.array([0.1 + 0.2 + 0.3, 0.3 + 0.2 + 0.1])).tolist() == [0, 0]
