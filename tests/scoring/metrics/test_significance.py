import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

from yakugo.metrics.scorer import Scorer
from yakugo.metrics.significance import RESAMPLES, SEED, Bootstrap, intervals

DRAW = random.Random(0)
REFERENCE = [" ".join(DRAW.choices("abcdefghijklmnop", k=12)) for _ in range(80)]
SCORER = Scorer([REFERENCE], [[line[:3]] for line in REFERENCE], "en")


def system(noise):
    return [" ".join("x" if DRAW.random() < noise else w for w in r.split()) for r in REFERENCE]


OUTPUTS = GOOD, FAIR, NEARLY_FAIR, POOR = [system(noise) for noise in (0.02, 0.2, 0.21, 0.6)]
STATISTICS = [SCORER.statistics(lines) for lines in OUTPUTS]


@pytest.mark.parametrize(("key", "metric"), [("bleu", BLEU), ("chrf", CHRF)])
def test_p_equals_sacrebleus_paired_bootstrap(key, metric):
    test = PairedTest([("a", FAIR), ("b", NEARLY_FAIR)], {key: metric()}, [REFERENCE], "bs", 1000)
    [(_, theirs)] = [results for name, results in test()[1].items() if name != "System"]
    assert 0.01 < theirs.p_value < 1
    assert Bootstrap(STATISTICS).p_values(key)[1, 2] == pytest.approx(theirs.p_value, abs=0.002)


def test_an_interval_is_the_percentiles_of_resampled_test_sets():
    draws = np.random.default_rng(SEED).choice(len(REFERENCE), (RESAMPLES, len(REFERENCE)))
    scores = [STATISTICS[1].subset(sentences).score("exact_bleu") for sentences in draws]
    assert intervals(STATISTICS[1])["exact_bleu"] == pytest.approx(
        np.percentile(scores, [2.5, 97.5])
    )


def test_other_systems_have_no_bearing_on_an_interval():
    assert Bootstrap(STATISTICS * 5).intervals()[17] == intervals(STATISTICS[1])


def test_identical_systems_do_not_differ_and_share_a_rank():
    bootstrap = Bootstrap([STATISTICS[3], STATISTICS[1], STATISTICS[0], STATISTICS[1]])
    assert all(bootstrap.difference(1, 3, m) == (0, (0, 0), 1) for m in bootstrap.metrics)
    assert bootstrap.standings() == [(4, (4, 4), 3), (2, (2, 3), 2), (1, (1, 1), 1), (2, (2, 3), 2)]


def test_a_lower_ter_wins():
    bootstrap = Bootstrap([SCORER.statistics(lines, ["ter"]) for lines in (POOR, GOOD)])
    assert [standing.rank for standing in bootstrap.standings("ter")] == [2, 1]


def test_kept_samples_give_the_same_standings():
    whole = Bootstrap(STATISTICS, ["exact_bleu"])
    assert Bootstrap.from_samples(whole.scores, whole.samples).standings() == whole.standings()


def test_no_systems_have_no_standings():
    assert Bootstrap([]).standings() == []
