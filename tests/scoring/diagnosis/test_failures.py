import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo.diagnosis.failures import Diagnosis, find_misses, marked
from yakugo.formats.files import read_lines
from yakugo.terms import TermRule

EN, JA = TermRule("en"), TermRule("ja")


@pytest.mark.parametrize(
    ("rule", "term", "written", "causes"),
    [
        (JA, "ＸＹＺ装置", "ＸＹＺ 装置", "spaces"),
        (JA, "ＸＹＺ装置", "XYZ装置", "width"),
        (JA, "ＸＹＺ装置", "xyz\u3000装置", "width case spaces"),
        (JA, "ガス", "ｶﾞｽ", "width"),
        (JA, "金閣寺", "金@@ 閣▁寺", "spaces"),
        (EN, '"Mode A"', "&quot;mode A&quot;", "escapes"),
        (EN, '"Mode A"', '\\"Mode A\\"', "escapes"),
        (EN, '"Mode A"', "&amp;quot;Mode A&#34;", "escapes"),
        (EN, '"Mode A"', "“Mode A”", "quotes"),
        (EN, "R&D", "R &amp; D", "escapes spaces"),
        (EN, "café", "caf\\u00e9", "escapes"),
        (EN, "𠮷田", "\\ud842\\udfb7\\u7530", "escapes"),
        (EN, "X-ray", "X\u2010ray", "hyphens"),
        (EN, "X\u2010ray", "X-ray", "hyphens"),
        (EN, "X-ray", "X ray", "hyphens"),
        (EN, "X-ray", "X - ray", "spaces"),
        (EN, "COVID19", "COVID-19", "hyphens"),
        (EN, "main hall", "main\xa0hall", "spaces"),
        (TermRule("en", case_sensitive=True), "Zen", "zen", "case"),
    ],
)
def test_a_near_miss_is_not_met_and_has_its_cause(rule, term, written, causes):
    line = f"½ &lt; {written} 。"
    [(_, near)] = find_misses([term], line, rule)
    assert (near.text, line[near.start : near.end]) == (written, written)
    assert near.causes == tuple(causes.split())
    assert Diagnosis([line], [[term]], rule).mended() == {0: f"½ &lt; {term} 。"}


@pytest.mark.parametrize(
    ("rule", "term", "line"),
    [
        (EN, "temple", "a shrine"),
        (EN, "ant", "we can tell"),
        (EN, "-5", "at 5 degrees"),
        (EN, "-", "a b"),
        (JA, "サーバー", "サーバ"),
        (TermRule("en", whole_words=True), "art", "party"),
    ],
)
def test_another_word_is_no_near_miss(rule, term, line):
    assert find_misses([term], line, rule) == [(term, None)]


def test_a_diagnosis_counts_sentences_and_terms():
    lines = ["X ray", "an x-ray of zen", "nothing", ""]
    diagnosis = Diagnosis(lines, [["X-ray"], ["X-ray", "Zen"], ["X-ray", "Zen", "Zen"], []], EN)
    assert [failure.sentence for failure in diagnosis.failures] == [0, 2]
    assert diagnosis.most_missed() == [("X-ray", 2, 3, 1), ("Zen", 1, 2, 0)]
    assert (diagnosis.exact_match, diagnosis.term_recall) == (50, pytest.approx(100 / 3))
    assert (diagnosis.near_misses, diagnosis.causes()) == (1, {"hyphens": 1})


def test_mending_never_trades_one_term_for_another():
    assert Diagnosis(["ＡＢ装置"], [["AB装置", "ＡＢ"]], JA).mended() == {0: "ＡＢ装置"}


def test_marks():
    assert marked("The main hall's X ray", ["main", "Main hall", "X-ray", "gate"], EN) == [
        ("The ", ""),
        ("main hall", "met"),
        ("'s ", ""),
        ("X ray", "near"),
    ]


TEXT = st.lists(st.sampled_from([*'aAİß -‐ｶﾞ½\\"@', "&amp;", "&#0;", "\\ud800"]), max_size=8).map(
    "".join
)


@settings(max_examples=200)
@given(TEXT, st.lists(TEXT.map(str.strip).filter(bool), max_size=3), st.sampled_from([EN, JA]))
def test_marks_lose_no_text_and_mending_loses_no_term(line, terms, rule):
    assert "".join(text for text, _ in marked(line, terms, rule)) == line
    mended = Diagnosis([line], [terms], rule).mended().get(0, line)
    assert len(rule.missing(terms, mended)) <= len(rule.missing(terms, line))


@pytest.mark.parametrize("track", ["en-ja", "ja-en"])
def test_a_document_has_the_near_misses_of_its_sentences_and_is_mended(data, track):
    rule, reference = (
        TermRule(track[3:]),
        read_lines(data / "wmt21" / track / "reference.txt")[:150],
    )
    terms = [f"Ｑ{number}Ｚ" for number in range(150)]
    parts = [f"{line} Q{number}Z " for number, line in enumerate(reference)]
    diagnosis = Diagnosis(["".join(parts)], [terms], rule)
    assert diagnosis.causes() == {"width": 150}
    assert diagnosis.mended() == {0: "".join(map("{} {} ".format, reference, terms))}


@pytest.mark.parametrize("emoji", ["\\ud83d\\ude00", "\\ud83d"])
def test_a_long_document_with_an_escaped_emoji_has_its_near_misses(emoji):
    terms = [f"café {number}" for number in range(30)]
    line = ". ".join([*terms, emoji, "More. " * 1000]).replace("é", "\\u00e9")
    assert Diagnosis([line], [terms], EN).causes() == {"escapes": 30}
