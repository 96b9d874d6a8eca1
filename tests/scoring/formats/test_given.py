import pandas as pd
import pytest

import yakugo
from yakugo.formats import given
from yakugo.messages import InputError
from yakugo.terms import TermRule

FIRST = ["The old gate was painted red last spring.", "A small boat crosses the lake every hour."]
SECOND = ["Last spring the old gate was painted red.", ""]
TERMS = [["gate"], ["lake"]]


def read(**changes):
    return given.read_test_set(TermRule("en"), **{"references": [FIRST], "terms": TERMS} | changes)


@pytest.mark.parametrize(
    ("change", "shape"),
    [
        ({"references": FIRST}, "a list of lines for each reference"),
        ({"references": {"A": FIRST}}, "a list of lines for each reference"),
        ({"references": pd.DataFrame({"A": FIRST})}, "a list of lines for each reference"),
        ({"references": [[line.split() for line in FIRST]]}, "one string for each sentence"),
        ({"source": [1.5, "寺"]}, "one string for each sentence"),
        ({"terms": ["gate", "lake"]}, "a list of terms for each sentence"),
        ({"terms": [{"門": "gate"}, {}]}, "a list of terms for each sentence"),
        ({"terms": [[("門", "gate")], []]}, "a list of terms for each sentence"),
        ({"terms": {0: ["gate"], 1: []}}, "a list of terms for each sentence"),
        ({"documents": ["a", "b"]}, "a domain and an id for each sentence"),
    ],
)
def test_a_wrong_shape_is_refused_with_the_right_one(change, shape):
    with pytest.raises(InputError, match=shape):
        read(**change)


def test_any_kind_of_list_will_do():
    lines = [line.replace(" ", "\t", 1) for line in FIRST]
    other = read(references=(pd.Series(lines),), terms=iter([{"gate"}, ("lake",)]))
    assert other == read()
    assert read(documents=[("", "a"), ("news", "b")]).documents == [["", "a"], ["news", "b"]]


@pytest.mark.parametrize("missing", ["", None, "None"])
def test_a_missing_reference_is_empty_and_is_not_the_shortest(missing):
    references = [FIRST, [SECOND[0], missing]]
    assert read(references=references).references == [FIRST, SECOND]
    output = {"short": [SECOND[0], "A boat."]}
    blank, repeated = (
        yakugo.score(output, each, TERMS, "en").systems[0].scores
        for each in (references, [FIRST, [SECOND[0], FIRST[1]]])
    )
    assert blank == pytest.approx(repeated)
