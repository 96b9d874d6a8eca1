import pytest

from yakugo.terms import TermRule


@pytest.mark.parametrize(
    ("rule", "term", "output", "is_met"),
    [
        (TermRule("en"), "Art", "PARTY", True),
        (TermRule("en"), "mode a", "mode  a", False),
        (TermRule("de"), "Straße", "STRASSE", False),
        (TermRule("ja"), "DNA鑑定", "dna鑑定", False),
        (TermRule("zh"), "ＸＹＺ", "XYZ", False),
        (TermRule("en", case_sensitive=True), "Zen", "zen", False),
        (TermRule("en", whole_words=True), "art", "party", False),
        (TermRule("en", whole_words=True), "art", "party (Art).", True),
        (TermRule("en", whole_words=True), "C++", "in C++", True),
        (TermRule("hi", whole_words=True), "कम", "कमी", False),
        (TermRule("ja", whole_words=True), "京都", "東京都", True),
    ],
)
def test_when_a_term_is_met(rule, term, output, is_met):
    assert rule.meets(term, output) is is_met
    assert bool(rule.spans(term, output)) is is_met


def test_terms_may_overlap_and_a_repeated_one_needs_one_occurrence():
    assert TermRule("en").missing(["ab", "bc", "ab", "d"], "abc") == ["d"]


def test_spans_are_places_in_the_output_as_written():
    assert TermRule("tr").spans("aa", "İİ AAA") == [(3, 5), (4, 6)]
