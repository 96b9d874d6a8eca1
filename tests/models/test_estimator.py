"""The shipped head on its real encoders."""

import pytest
from scipy.stats import spearmanr

from yakugo_learned import Estimator, read_examples
from yakugo_learned.estimation.results import WORST

SOURCE = "The museum closes at five on weekdays, but stays open until nine on Saturdays."
OTHER = "Heavy rain flooded several villages in the valley overnight."
TRANSLATIONS = {
    "ja": "博物館は平日は5時に閉館しますが、土曜日は9時まで開いています。",
    "de": "Das Museum schließt werktags um fünf, bleibt samstags aber bis neun geöffnet.",
    "ru": "В будни музей закрывается в пять, но по субботам работает до девяти.",
}


@pytest.fixture(scope="module")
def estimator():
    return Estimator()


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_gross_failures_fall_far_below_a_translation(estimator, language):
    good = TRANSLATIONS[language]
    half = good[: len(good) * 2 // 5]
    sources, outputs = [*[SOURCE] * 5, OTHER], [good, half, half * 6, SOURCE, "", good]
    best, cut, *rest = estimator.estimate(sources, outputs, f"en-{language}")
    assert best.score > -0.5
    assert best.tags.count("BAD") < len(best.tags) / 2
    assert WORST < cut.score < best.score - 0.5
    assert all(each.score < -1.5 for each in rest)
    [alone] = estimator.estimate([SOURCE], [good], f"en-{language}")
    assert alone.score == pytest.approx(best.score, abs=1e-4)


def test_an_omission_shows_in_a_segment_beyond_the_encoders_length(estimator):
    source = " ".join(
        f"On day {n}, the ship sailed {n * 17} miles further north." for n in range(20)
    )
    days = [f"{n}日目、船はさらに北へ{n * 17}マイル進んだ。" for n in range(20)]
    whole, cut = estimator.estimate([source] * 2, ["".join(days), "".join(days[:8])], "en-ja")
    assert whole.score > -0.7
    assert cut.score < whole.score - 0.7


def test_it_agrees_with_ratings_that_it_was_not_fitted_on(estimator, data):
    examples = read_examples(data / "mlqe/rated-en-zh.csv", pair="en-zh").examples[-150:]
    sources, outputs, _, scores, *_ = zip(*examples, strict=True)
    found = estimator.estimate(sources, outputs, "en-zh")
    assert spearmanr([each.score for each in found], scores).statistic > 0.25
