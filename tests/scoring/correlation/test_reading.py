import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.correlation.correlate import correlate
from yakugo.correlation.reading import parse_systems
from yakugo.correlation.results import ScoredSystem
from yakugo.messages import InputError


@pytest.mark.parametrize(
    "text",
    [
        "system,track,bleu,da\nA,ja-en,30.5,70\n",
        "DA\n\nPair;Notes;Team;bleu;DA\nja-en;the best;A;30,5;70,0\n;;;;\n",
        ",entry,year,track,bleu,da\n0,A,2021,ja-en,30.5,70\n",
    ],
)
def test_columns_are_found_by_their_names_and_contents(text):
    assert parse_systems(text.encode(), "da") == [ScoredSystem("A", 70, {"bleu": 30.5}, "ja-en")]


def test_ids_of_systems_and_sentences_are_no_metrics():
    text = b"system_id,sentence_id,human,m\n7,1,1,2\n7,2,3,4\n8,1,5,6\n8,2,7,8\n"
    expected = [ScoredSystem("7", 2, {"m": 3}, ""), ScoredSystem("8", 6, {"m": 7}, "")]
    assert list(parse_systems(text, "human")) == expected


def test_metrics_and_tracks_can_be_named():
    table = b"system,year,bleu,chrf,da\nA,2021,30,50,70\n"
    (system,) = parse_systems(table, "da", metrics=["chrF"], track="Year")
    assert (system.metrics, system.track) == ({"chrf": 50}, "2021")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a table"),
        (
            "Title\nsystem,bleu,human\nA,1,2\n",
            "no column “da”. Its columns are: system, bleu, human",
        ),
        ("system,bleu,da\n", "It has 0 rows"),
        ("system,bleu,da\nA,1,2\nAverage,1,2\n", "Line 3 is a total or an average"),
        ("system,da\nA,1\n", "no column of numbers"),
        ("system,bleu,da\nA,1,2\nB,3O,4\n", "Line 3 has “3O”"),
        ("system,bleu,BLEU,da\nA,1,2,3\n", "Several columns"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_systems(text.encode(), "da")


CELLS = st.sampled_from(["", "1", "2", "3", "-4.5", "1e300", "1e-300", "n/a"])


@given(st.lists(st.lists(CELLS, min_size=3, max_size=4).map(",".join), max_size=12))
def test_any_table_gives_a_result_or_a_refusal(rows):
    with suppress(InputError):
        systems = parse_systems("\n".join(["a,da,b,track", *rows]).encode(), "da")
        assert json.dumps(correlate(systems).to_json(), allow_nan=False)


@pytest.mark.parametrize(
    ("title", "turned"),
    [
        *((title, True) for title in ["TER", "mean_HTER", "MetricX-24", "WER (%)"]),
        *((title, False) for title in ["1-TER", "term_recall", "filter", "negated_ter"]),
    ],
)
def test_an_error_rate_is_known_by_its_name(title, turned):
    (system,) = parse_systems(f"system,da,{title}\nA,70,0.4\n".encode(), "da")
    assert system.metrics == ({f"negated_{title}": -0.4} if turned else {title: 0.4})
