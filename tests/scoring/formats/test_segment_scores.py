import pytest

from yakugo.formats.segment_scores import SegmentScores, name_in
from yakugo.messages import InputError


def read(text, metric="Kiwi"):
    sheet = SegmentScores(text.encode(), metric)
    return {system: sheet.of(system, 2).tolist() for system in sheet.systems}


@pytest.mark.parametrize(
    "text",
    [
        "system,segment,score\nA,1,0.5\nA,2,-1\nB,1,0\nB,2,2e-1\n",
        "\ufeffScores\r\n\r\nScore;Segment ID;System\r\n-1;2;A\r\n0,5;1;A\r\n0,2;2;B\r\n0;1;B",
        "system,seg_id,bleurt,kiwi\nA,0,9,0.5\nB,0,9,0\nA,1,9,-1\nB,1,9,0.2\n",
        "sys,Segment,SegmentID,score\nA,Two.,2,-1\nA,One.,1,0.5\nB,One.,1,0\nB,Two.,2,0.2\n",
        "system,whatever\nA,0.5\nA,-1\nB,0\nB,0.2\n",
        "A\t0.5\nA\t-1\nrefB\tNone\nrefB\tNone\nB\t0\nB\t0.2\n\n",
        "A 0.5\r\nA  -1\r\nB 0\r\nB 0.2\r\n",
    ],
)
def test_every_layout_gives_the_same_scores(text):
    assert read(text) == {"A": [0.5, -1], "B": [0, 0.2]}


def test_a_space_in_a_name_is_no_separator():
    assert read("Run 1,87\nRun 1,60\n") == {"Run 1": [87, 60]}
    assert read("Team A,0.5\nTeam A,0.6\n") == {"Team A": [0.5, 0.6]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no scores"),
        ("A\t0.5\n", "1 scores for A, but the test set has 2"),
        ("A\t0.5\nA\tnan\n", "Line 2 has no score"),
        ("A\t0.5\nA\t1e300\n", "Line 2 has no score"),
        ("A\t0.5\nA\tinf\n", "Line 2 has “inf”"),
        ("A\t0.5\n\t1\n", "Line 2 names no system"),
        ("0.5\n0.6\n", "Give it the header"),
        ("A,1,0.5\nA,2,0.6\n", "Give it the header"),
        ("system,segment,score\nA,1,0\nA,1,0\n", "Line 3 repeats a segment"),
        ("system,segment,score\nA,1,0\nA,3,0\n", "Line 3 repeats a segment of A, or names none"),
        ("system,segment,score\nA,1.5,0\nA,2,0\n", "Line 2 repeats"),
        ("system,segment,score\nA,2,0\n", "no score for these segments: 1"),
        ("system,segment,a,b\nA,1,0,0\nA,2,0,0\n", "Its columns are: system, segment, a, b"),
        ("system,row,score\nA,2,0\nA,1,1\n", "Head one column each"),
    ],
)
def test_what_is_incomplete_or_ambiguous_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        read(text)


def test_a_file_names_its_metric():
    names = ["COMET-22-refA.refB.seg.score", "en-ja/Kiwi-src.seg.score", "MetricX-24.CSV"]
    assert list(map(name_in, names)) == ["COMET-22", "Kiwi", "MetricX-24"]
