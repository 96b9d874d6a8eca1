from yakugo.ratings.marked_terms import TermMarks, marked_terms, most_marked
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.offsets import dump_spans
from yakugo.ratings.profiles import error_profiles
from yakugo.ratings.spans import Span
from yakugo.terms import TermRule


def rated(text, *spans, kind="output", domain="news"):
    return Rating("a", "A", 1, kind, 50, spans=dump_spans(spans), text=text, domain=domain)


def test_a_profile_counts_errors_but_not_remarks_or_controls():
    rows = [
        rated(
            "abc", Span(0, 1, "major", "Other"), Span(1, 2, "neutral"), Span(None, None, "minor")
        ),
        rated("abc", Span(0, 1, "critical", "Other"), domain="talk"),
        rated("abc", domain="talk"),
        rated("abc", Span(0, 3, "major"), kind="degraded"),
    ]
    assert {(c.by, c.value): c[3:] for c in error_profiles(Ratings.of(rows))} == {
        ("all", ""): (3, 3, 2, 1),
        ("severity", "critical"): (3, 1, 1, 0),
        ("severity", "major"): (3, 1, 1, 0),
        ("severity", "minor"): (3, 1, 0, 1),
        ("category", "Other"): (3, 2, 2, 0),
        ("category", "Omission"): (3, 1, 0, 1),
        ("domain", "news"): (1, 2, 1, 1),
        ("domain", "talk"): (2, 1, 1, 0),
    }


def test_terms_are_met_by_the_rule_and_marked_only_where_an_error_overlaps_them():
    rows = [
        rated("Two Halls stand.", Span(8, 12, "minor")),
        rated("Two Halls stand.", Span(0, 4, "minor"), Span(4, 9, "neutral")),
        rated("The shrine stands.", Span(4, 10, "major", in_source=True)),
        rated("It stands.", Span(0, 2, "major")),
        rated("It stands."),
    ]
    terms = {"1": ["hall ||| shrine", "stand"]}
    counts = marked_terms(Ratings.of(rows), terms, TermRule("en", whole_words=True, match="lemma"))
    assert counts["A"] == {
        "hall ||| shrine": TermMarks(met=3, met_marked=1, missed=2, missed_marked=1),
        "stand": TermMarks(met=5, met_marked=1),
    }
    assert [term for term, _ in most_marked(counts["A"], 1)] == ["hall ||| shrine"]
    literal = marked_terms(Ratings.of(rows), terms, TermRule("en", whole_words=True))
    assert literal["A"]["stand"] == TermMarks(2, 1, missed=3, missed_marked=2, missed_named=1)
