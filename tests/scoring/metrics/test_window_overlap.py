import pytest

from yakugo.metrics.scorer import Scorer

REFERENCE = "Monks rebuilt the old main hall, with great care."


def overlap(lines, reference, terms, language="en"):
    statistics = Scorer([reference], terms, language).statistics(lines, ["window_overlap"])
    return statistics.score("window_overlap")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("They mended The old Main Hall with great skill", 100),
        ("Monks rebuilt the main hall with care.", 50),
        ("A main hall: they rebuilt the old main hall quickly", 50),
        ("Monks rebuilt the old building very carefully. main hall", 0),
        ("Monks rebuilt the old mainhall, with great care.", 0),
        ("", 0),
    ],
)
def test_the_share_of_the_references_neighbours(line, expected):
    assert overlap([line], [REFERENCE], [["main hall"]]) == expected


def test_met_terms_are_averaged_and_sentences_without_terms_do_not_count():
    terms = [["Monks", "main hall", "care"], []]
    assert overlap(["Monks rebuilt a main hall", "x"], [REFERENCE, "y"], terms) == 25


def test_japanese_neighbours_are_words():
    assert overlap(["僧が本堂を壊した。"], ["僧が本堂を建てた。"], [["本堂"]], "ja") == 75
