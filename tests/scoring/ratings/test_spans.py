import pytest

from yakugo.ratings.spans import Span, Weights, mqm_score


@pytest.mark.parametrize(
    "span",
    [Span(0, 3, "minor"), Span(None, None, "major"), Span(2, 4, "major", "Other", in_source=True)],
)
def test_a_span_comes_back_from_json(span):
    assert Span.from_json(span.to_json()) == span


@pytest.mark.parametrize(
    "wrong",
    [{"start": 4}, {"start": -1}, {"start": None}, {"end": True}, {"category": 1}, {"note": ""}],
)
def test_what_is_no_span_is_refused(wrong):
    with pytest.raises(ValueError, match="Not a span"):
        Span.from_json({"start": 0, "end": 3, "severity": "minor"} | wrong)


def test_only_a_span_of_the_translation_overlaps_it():
    spans = [Span(2, 6, "minor"), Span(2, 6, "minor", in_source=True), Span(None, None, "minor")]
    assert [span.overlap(4, 9) for span in spans] == [2, 0, 0]
    assert spans[0].overlap(6, 9) == 0


def test_mqm_adds_up_the_weights():
    errors = [
        ("major", "Fluency/Punctuation"),
        *[("minor", "fluency/punctuation")] * 3,
        ("minor", "Unheard of"),
        ("major", "Non-translation!"),
        ("neutral", "Other"),
    ]
    spans = [Span(0, 1, *error) for error in errors]
    assert mqm_score(spans) == 31.3
    assert mqm_score(spans, {"Fluency/Punctuation": Weights(2, 3)}) == 15
    assert mqm_score([]) == 0
