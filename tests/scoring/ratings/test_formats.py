import json

import numpy as np
import pandas as pd
import pytest

from tests.scoring.ratings.test_reading import notes, parse, rows
from yakugo.messages import InputError
from yakugo.ratings.formats import FORMATS
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.rows import columns_of, read_rows
from yakugo.ratings.model import Clue
from yakugo.ratings.ranking import rank


def export(showings):
    """From each showing's system, document, kind, first number and first score."""
    return "".join(
        f"a,{system},{first + n},{kind},eng,deu,{score + n},{document},False,[],{time},{time}.5\n"
        for place, (system, document, kind, first, score) in enumerate(showings, 1)
        for n in range(10)
        for time in [10 * place + n]
    )


def test_an_ending_that_names_the_system_or_a_control_is_no_part_of_the_document():
    showings = [("wmt.A", "d#A", "TGT", 1, 80), ("wmt.B", "d#B", "TGT", 1, 50)]
    ranking = rank(parse(export([*showings, ("wmt.A", "d#A#bad2", "BAD", 1, 20)])))
    assert (ranking.pairs[0].significant, ranking.annotators[0].pairs) == (True, 10)
    assert ranking.warnings == []


def test_an_ending_that_names_a_part_of_a_document_stays():
    showings = [(s, f"d#{part}", "TGT", 0, 50) for s in "AB" for part in ("1-10", "11-20")]
    assert len(parse(export(showings)).segment.present()) == 20


def test_places_in_a_batch_are_matched_within_their_documents():
    order = [("A", "d", 80), ("B", "e", 50), ("B", "d", 50), ("A", "e", 80)]
    showings = [(s, f"{d}#{s}", "TGT", 1 + 7 * n, x) for n, (s, d, x) in enumerate(order)]
    ranking = rank(parse(export([*showings, ("A", "d#A#bad", "BAD", 61, 20)])))
    assert [system.segments for system in ranking.systems] == [20, 20]
    assert (ranking.annotators[0].pairs, ranking.annotators[0].drop) == (10, 60)
    assert ["order within each document" in note for note in notes(ranking)] == [True]


def test_what_cannot_be_matched_is_tested_unpaired_and_said():
    showings = [("A", "d", "TGT", 1, 80), ("B", "d", "TGT", 31, 50), ("A", "d", "BAD", 61, 5)]
    ranking = rank(parse(export(showings)))
    assert ranking.pairs[0].significant
    unpaired, untested = notes(ranking)
    assert "share no rated sentence" in unpaired
    assert "test nobody" in untested


@pytest.mark.parametrize("ending", ["#incomplete", "#dup#dup", "#A#duplicate2", "#incomplete#bad"])
def test_filler_rows_are_dropped_and_counted(ending):
    ratings = parse(export([("A", "d", "TGT", 1, 80), ("A", f"d{ending}", "TGT", 1, 5)]))
    assert ratings.score.min() == 80
    assert notes(ratings) == ["Filler rows dropped, marked #incomplete or #dup: 10."]


def test_a_system_beside_another_is_no_correction():
    screens = [("A", 80, "B", 60), ("A", 70, "C", 50), ("C", 55, "A", 75)]
    exported = "".join(
        f"a,{system},4,TGT,eng,deu,{score},None,{time},{time}.5\n"
        for time, screen in enumerate(screens, 1)
        for system, score in (screen[:2], screen[2:])
    )
    dumped = (
        "taskID,segmentID,username,system1ID,score1,system2ID,score2,startTime,endTime,itemType\n"
    )
    dumped += "".join(
        f"9,4,a,{','.join(map(str, screen))},{time},{time}.5,TGT\n"
        for time, screen in enumerate(screens, 1)
    )
    for text in (exported, dumped):
        found = [(rating.system, rating.score) for rating in parse(text)]
        assert found == [("A", 80), ("B", 60), ("C", 55), ("A", 75)]


@pytest.mark.parametrize("mark", ["\t", " "])
@pytest.mark.parametrize("scores", [(80, 20, 60), (0.75, -1.25, 0.5)])
def test_wmts_crowd_ratings_raw_or_standardised(mark, scores):
    given = zip(("A.0+B.1", "A.0", "B.1"), ("SYSTEM", "BAD_REF", "REPEAT"), scores, strict=True)
    ratings = parse(
        "HITId WorkerId Input.src Input.trg Input.item hit sys_id rid type sid score time\n"
        + "".join(
            f"H1 w fi en ad 3 {s} 10 {k} 7 {x} 900.0\n".replace(" ", mark) for s, k, x in given
        )
    )
    first, second, third = scores
    assert rows(ratings) == [
        ("w", "A.0", "7", "output", first),
        ("w", "B.1", "7", "output", first),
        ("w", "A.0", "7", "degraded", second),
        ("w", "B.1", "7", "repeat", third),
    ]
    assert (ratings.pair, ratings.once.sum()) == ("fi-en", 3)
    assert len(ratings.warnings) == (second < 0)


def saved(user, item_i, *scores, source="Rain."):
    answers = [score and {"A": {"score": score, "error_spans": []}} for score in scores]
    items = [{"src": f"{source} {n}", "tgt": {"A": "Regen."}} for n in range(len(scores))]
    return {"user_id": user, "item_i": item_i, "annotation": answers, "item": items}


LOG = [
    saved("a", "welcome_0", 1),
    saved("a", 0, 10, 20),
    saved("b", 0, 99),
    {"user_id": "b", "annotation": "__RESET__"},
    {"user_id": "b", "item_i": 5, "annotation": ["a comment"], "item": [{"form": "string"}]},
    saved("b", 0, 50, source="Snow."),
    saved("b", 1, 60, None),
    saved("a", 0, 30, 40),
]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(map(json.dumps, LOG)) + "\n\n",
        json.dumps({"campaign": LOG}),
        json.dumps(LOG, indent=2),
    ],
    ids=["lines", "download", "list"],
)
def test_pearmuts_log(text):
    ratings = parse(text)
    sources = {rating.segment: rating.source for rating in ratings}
    assert [(r.annotator, sources[r.segment], r.score) for r in ratings] == [
        ("b", "Snow. 0", 50),
        ("b", "Rain. 0", 60),
        ("a", "Rain. 0", 30),
        ("a", "Rain. 1", 40),
    ]
    assert len(sources) == 3
    assert [note.rpartition(" ")[2] for note in notes(ratings)] == ["1.", "1.", "2."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(LOG[1]) + "\n{", "Line 2 is not valid JSON"),
        ('{"source": "Rain."}\n', "Entry 1 is not an answer"),
        (json.dumps(LOG[1] | {"item": 3}), "Entry 1 is not an answer"),
        (json.dumps({"one": LOG, "two": LOG}), "several campaigns"),
        (json.dumps(saved("a", 0, 101)), "score 101"),
    ],
    ids=range(5),
)
def test_a_bad_log_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_documents_and_texts_are_kept_as_clues():
    assert parse("a,A,3,TGT,eng,jpn,9,d,False,1,2\n").clues == [Clue("3", "d", "")]
    wat = "Source,Target,User,System,SegmentID,Segment,Score\nJPN,ENU,a,A,3,Rain.,9\n"
    assert parse(wat).clues == [Clue("3", "", "Rain.")]


def test_a_new_format_is_one_class_and_one_line(monkeypatch):
    class Tally(Format):
        def read(self, sheet):
            if title := sheet.find(lambda cells: cells[0] == "TALLY"):
                fields = columns_of(["score", "system", "segment", "annotator"])
                return read_rows(sheet.table(4, below=title.line), fields)
            return None

    monkeypatch.setattr("yakugo.ratings.formats.FORMATS", [Tally(), *FORMATS])
    assert rows(parse("TALLY\n70,A,1,a\n")) == [("a", "A", "1", "output", 70)]


def test_frames_go_in_and_come_out():
    given = [("a", s, n, "output", x + n) for s, x in (("A;|", 80), ("B", 50)) for n in range(4)]
    frame = pd.DataFrame(given, columns=["annotator", "system", "segment", "kind", "score"])
    ranking = rank(frame.set_index("system"))
    assert ranking.systems == rank(frame).systems == rank(given).systems
    found = ranking.to_frame()
    assert (list(found.name), list(found["mean"])) == (["A;|", "B"], [81.5, 51.5])
    assert list(found.score) == list(found.z)
    with pytest.raises(InputError, match="lacks these columns: score"):
        rank(frame.drop(columns="score"))


@pytest.mark.parametrize(
    "wrong",
    [
        "ratings.csv",
        ["ratings.csv"],
        {"score": [1]},
        [("a", "A", 1, 70)],
        [("a", "A", 1, 70, "output")],
        [("a", "A", 1, "good", 70)],
        [("a", "A", 1, "output", np.nan)],
        pd.Series([70]),
    ],
    ids=range(8),
)
def test_a_wrong_shape_is_refused(wrong):
    with pytest.raises(InputError, match=r"as tuples of|needs a score"):
        rank(wrong)
