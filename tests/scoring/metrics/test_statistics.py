import numpy as np
import pytest

from yakugo.metrics.scorer import Scorer
from yakugo.metrics.statistics import Statistics

REFERENCE = ["the temple was built of wood", "it burned down twice in one year", "monks live here"]
LINES = ["the temple was built in wood", "it burned down twice in a year", "priests live here"]
TERMS = [["temple"], [], ["monks"]]
SCORER = Scorer([REFERENCE], TERMS, "en")
STORED = """
594b533178015d90490bc2301484dd97bae1be9c4acf1ed493f867044b4a0f2e90d693f8df9d0f5eb558186626993749
fa8a72e76f59740a0fdb30ba5cdd5372bf93ced287cf5d969fbd4b9c77f7d8b1a38d38f509f2f80eaa95df5768b825b4
85fa9f6e9aafd95e434cbef0925f8f2ef7946799c333cb1978be727e29bf1246c242c00f85b9f9817866be2f9e9aef89
27e60331731b813c3d6b813c3df493a7871c797ac875057ac8758cc9b04ea6581f9be77f71573cefe03c3cefe43ceece
3b3f7d79168d
"""


def test_bytes_from_the_first_release_are_still_read():
    assert (
        Statistics.from_bytes(bytes.fromhex(STORED)).scores() == SCORER.statistics(LINES).scores()
    )


def test_parts_stored_apart_are_joined():
    main, extra = SCORER.statistics(LINES), SCORER.statistics(LINES, ["ribes", "ter"])
    read = [Statistics.from_bytes(memoryview(each.to_bytes())) for each in (main, extra)]
    assert (read[0] | read[1]).scores() == main.scores() | extra.scores()
    assert extra.metrics == ["ribes", "ter"]


def test_bytes_of_another_version_are_not_misread():
    with pytest.raises(ValueError, match="version"):
        Statistics.from_bytes(b"YKS9" + SCORER.statistics(LINES).to_bytes()[4:])


@pytest.mark.parametrize("chosen", [[0, 2], [True, False, True]])
def test_a_subset_scores_as_a_test_set_of_its_own(chosen):
    alone = Scorer([REFERENCE[::2]], TERMS[::2], "en").statistics(LINES[::2])
    assert SCORER.statistics(LINES).subset(chosen).scores() == alone.scores()


def test_an_empty_subset_has_scores():
    assert SCORER.statistics(LINES).subset([]).score("exact_bleu") == 0


def test_a_sentence_scores_as_a_subset_of_one():
    statistics = SCORER.statistics(LINES)
    assert statistics.sentence_scores("chrf")[1] == statistics.subset([1]).score("chrf")


@pytest.mark.parametrize("value", [0.87, -3.5, 3_500_000_000, 7])
def test_any_number_is_stored_as_it_is(value):
    statistics = Statistics({"ribes": np.array([[value, 1]])}, ["ribes"])
    assert Statistics.from_bytes(statistics.to_bytes()).rows("ribes").tolist() == [[value, 1]]


def test_what_is_not_a_number_is_never_a_score():
    with pytest.raises(ValueError, match="finite"):
        Statistics({"ribes": np.array([[np.nan, 1]])}, ["ribes"])
