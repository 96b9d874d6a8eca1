import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo import TermRule
from yakugo.terms import any_of, packing
from yakugo.terms.coverage import Coverage, occurrences
from yakugo.terms.packing import Need

LEMMAS = {"drive": "drive", "drives": "drive", "shaft": "shaft", "mouse": "mouse", "mice": "mouse"}
WORDS = st.sampled_from([*LEMMAS])
TERMS = st.lists(st.lists(WORDS, min_size=1, max_size=3), min_size=1, max_size=2)


def brute_force(choices):
    """Tries every way to give each occurrence one of its spans, or none."""
    best = 0
    for chosen in product(*([None, *spans] for spans in choices)):
        words = [word for span in filter(None, chosen) for word in range(*span)]
        if len(words) == len(set(words)):
            best = max(best, len(chosen) - chosen.count(None))
    return best


@settings(max_examples=200, deadline=None)
@given(st.lists(st.tuples(TERMS, st.integers(1, 2)), max_size=3), st.lists(WORDS, max_size=8))
def test_coverage_equals_brute_force(required, words):
    def spans(alternatives):
        return {
            (at, at + len(term))
            for term in alternatives
            for at in range(len(words))
            if [LEMMAS[w] for w in words[at : at + len(term)]] == [LEMMAS[w] for w in term]
        }

    terms = [(any_of(map(" ".join, each)), times) for each, times in required]
    expected = brute_force([spans(each) for each, times in required for _ in range(times)])
    assert Coverage(terms, TermRule("en")).met(" ".join(words)) == expected


def test_each_way_to_pack_equals_brute_force():
    """Random spans conflict far more than words do, so they reach the search."""
    draw = random.Random(0)
    for trial in range(400):
        starts = [draw.sample(range(12), draw.randint(1, 3)) for _ in range(draw.randint(2, 5))]
        needs = [
            Need(1 + (n == 0), sorted((at, at + draw.randint(1, 5)) for at in each))
            for n, each in enumerate(starts)
        ]
        expected = brute_force([need.spans for need in needs for _ in range(need.times)])
        assert packing.most_met(needs) == expected
        if trial < 25:
            assert packing._programmed(needs, 17) == expected


@pytest.mark.parametrize(
    ("language", "terms", "line", "met"),
    [
        ("en", ["drive", "drive shaft"], "The drive shaft turns the drive.", 2),
        ("en", ["drive", "drive shaft"], "The drive shaft turns.", 1),
        ("en", ["drive", "drive"], "The driver has a drive.", 1),
        ("de", ["Frage", "rotes Haus"], "Zwei Fragen zu roten Häusern", 2),
        ("eu", ["ate", "bateria"], "Bateria da.", 1),
        ("zh", ["银行", "中央银行", "IT"], "中央银行与银行的UNIT", 2),
        ("ko", ["은행"], "은행은 크다", 1),
    ],
)
def test_each_occurrence_needs_words_of_its_own(language, terms, line, met):
    required = occurrences([("", term) for term in terms], "")
    assert Coverage(required, TermRule(language)).met(line) == met


def test_the_source_says_how_often_a_term_is_needed():
    pairs = [("drive", "Antrieb"), ("drive shaft", "Welle"), ("gear", "Rad"), ("ear", "Ohr")]
    source = "A drive shaft, a Drive shaft and gears."
    assert dict(occurrences(pairs, source)) == {"Welle": 2, "Antrieb": 1, "Rad": 1, "Ohr": 1}
    of_glossary = occurrences(pairs, source, used={"Rad", "Antrieb", "Welle"})
    assert dict(of_glossary) == {"Welle": 2, "Antrieb": 0, "Rad": 1}


def test_two_hundred_nested_terms_are_packed_exactly():
    terms = [(" ".join("a" * size), 1) for size in range(1, 201)]
    assert Coverage(terms, TermRule("eu")).met(" ".join("a" * 210)) == 20
