import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.messages import InputError
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings, read_ratings

HEADER = "annotator,system,segment,kind,score\n"
WAT_HEADER = "Source,Target,User,System,BatchID,SegmentID,Segment,Score,Start,End,Delta\n"


def parse(*texts, **options):
    files = [(f"{number}.csv", text.encode()) for number, text in enumerate(texts, 1)]
    return parse_ratings(files, **options)


def rows(ratings):
    return [rating[:5] for rating in ratings]


def notes(ratings):
    return list(map(str, ratings.warnings))


@pytest.mark.parametrize(
    "texts",
    [
        [HEADER + "a,A+B,1,output,70.5\na,C,2,output,0\n"],
        [HEADER + "a,A+B,1,output,70.5\n" + HEADER + "a,C,2,output,0\n"],
        ["Title\n\nScore;Kind;Segment;System;User\n70,5;Output;1.0; A+B ;a\n;;;;\n0;TGT;2;C;a"],
        ["annotator\tsystem\tsegment\tscore\na\tA+B\t1\t70.5\na\tC\t２\t0\n"],
        [
            WAT_HEADER + 'JPN,ENU,a,A+B,9,1,"x, y",70.5,,,\n',
            WAT_HEADER + "JPN,ENU,a,C,9,2,z,0,,,\n",
        ],
        ["a,A+B,1,TGT,jpn,eng,70.5,omission,None\na,C,2,TGT,jpn,eng,0,None,None\n"],
        ["a,A+B,1,TGT,jpn,eng,70.5,None,1,2,7,41,0\na,C,2,TGT,jpn,eng,0,omission,3,4,7,42,1\n"],
        ["a,A+B,1,TGT,jpn,eng,70.5,1.5,2.5\na,C,2,TGT,jpn,eng,0,3,4\n"],
        ["a,A+B,1,TGT,jpn,eng,70.5,doc,False,1,2\na,C,2,TGT,jpn,eng,0,doc,False,3,4\n"],
        [
            'a,A+B,1,TGT,jpn,eng,70.5,d,False,"[{""start_i"":0,""end_i"":1}]",1,2\na,C,2,TGT,jpn,eng,0,e,False,[],3,4\n'
        ],
    ],
)
def test_every_format_reads_alike(texts):
    assert rows(parse(*texts)) == [("a", "A+B", "1", "output", 70.5), ("a", "C", "2", "output", 0)]


def test_appraises_latest_answer_wins_across_files_and_the_rest_is_reported():
    ratings = parse(
        "a,A,1,TGT,eng,jpn,90,d,False,5,9\na,A,1,BAD,eng,jpn,5,d#bad,False,1,2\n",
        "a,A,1,TGT,eng,jpn,10,d,False,3,4\na,A,2,TGT,eng,jpn,50,d,True,6,7\n"
        "a,ende-tutorial1,3,TGT,eng,jpn,0,t,False,1,1\n",
    )
    assert rows(ratings) == [("a", "A", "1", "output", 90), ("a", "A", "1", "degraded", 5)]
    assert notes(ratings) == [
        "Tutorial rows dropped: 1.",
        "Scores of whole documents dropped: 1.",
        "Answers replaced by a later one: 1.",
    ]


def test_sentences_numbered_within_their_documents_stay_apart():
    ratings = parse("a,A,0,TGT,eng,jpn,90,one,False,1,2\na,A,0,TGT,eng,jpn,10,two,False,3,4\n")
    assert ratings.segment.tolist() == ["one:0", "two:0"]


def test_equal_times_mean_a_shared_answer_only_if_scores_always_agree():
    shared = "a,A,1,TGT,eng,jpn,90,1,2\na,B,1,TGT,eng,jpn,90,1,2\n"
    assert parse(shared).once.tolist() == [True, False]
    assert parse(shared + "a,C,1,TGT,eng,jpn,10,1,2\n").once.all()


def test_a_real_appraise_export(data):
    ratings = read_ratings(data / "formats/appraise-export.csv")
    assert (ratings.pair, len(ratings), len(ratings.system.present())) == ("en-ja", 1081, 13)
    assert notes(ratings) == [
        "Tutorial rows dropped: 72.",
        "Filler rows dropped, marked #incomplete or #dup: 47.",
        "Answers replaced by a later one: 6.",
    ]


def test_wmt24s_ratings_are_those_that_its_organisers_counted(data):
    ranking = rank(read_ratings(*(data / "wmt24/en-ja/ratings").iterdir()))
    assert [system.ratings for system in ranking.systems] == [634] * 13
    assert not any("test nobody" in str(warning) for warning in ranking.warnings)


def test_language_pairs_are_never_merged():
    files = ["a,A,1,TGT,eng,jpn,90,1,2\n", WAT_HEADER + "JPN,ENU,a,A,1,1,,20,,,\n"]
    with pytest.raises(InputError, match="en-ja, ja-en"):
        parse(*files)
    with pytest.raises(InputError, match="no ratings for zh-ja"):
        parse(*files, pair="zh-ja")
    with pytest.raises(InputError, match="others name no language pair"):
        parse(files[0], HEADER + "a,A,1,output,5\n")
    chosen = parse(*files, pair="JA-EN")
    assert (chosen.pair, chosen.score.tolist()) == ("ja-en", [20])
    assert notes(chosen) == ["Rows dropped for being of another pair than ja-en: 1."]


def test_nothing_counts_twice_and_clashing_ids_lose_nothing():
    first = HEADER.replace("\n", ",id\n") + "a,A,1,output,70,1\n"
    ratings = parse(first, first, first + "a,B,1,output,70,1\nb,A,5,output,20,1\nb,A,6,output,,2\n")
    assert ratings.system.tolist() == ["A", "B", "A"]
    assert ratings.once.tolist() == [True, False, True]
    assert notes(ratings) == [
        "Rows of 2.csv that an earlier file already has, counted once: 1.",
        "Rows of 3.csv that an earlier file already has, counted once: 1.",
        "Rows dropped for having no score: 1.",
    ]
    assert notes(parse(first + "a,A,1,output,70,1\n")) == [
        "Rows dropped for being listed twice: 1."
    ]


def test_an_overlap_counts_once_and_true_repeats_all_count():
    row, other = "a,A,1,repeat,70\n", "a,A,2,output,70\n"
    ratings = parse(HEADER + row * 2, HEADER + row * 3 + other)
    assert ratings.segment.tolist() == ["1", "1", "1", "2"]
    assert notes(ratings) == ["Rows of 2.csv that an earlier file already has, counted once: 2."]


def test_an_overlap_is_found_across_formats_after_corrections():
    log = "a,A,1,TGT,eng,jpn,70,d,False,1,2\na,A,1,TGT,eng,jpn,80,d,False,3,4\n"
    assert parse(HEADER + "a,A,1,output,80\n", log, pair="en-ja").score.tolist() == [80]


def test_the_start_of_a_real_file_adds_nothing_to_the_whole(data):
    whole = (data / "wmt21/ja-en/ratings.csv").read_text()
    ratings = parse("".join(whole.splitlines(True)[:10_001]), whole)
    assert sorted(ratings) == sorted(parse(whole))
    assert notes(ratings)[0].endswith("counted once: 10000.")


def test_variants_of_a_language_are_found_and_kept_apart():
    czech, mainland, taiwan = (f"a,A,1,TGT,eng,{code},50\n" for code in ("ces", "zh_CN", "zh_TW"))
    assert parse(czech, pair="en-cs").pair == "en-cs"
    assert len(parse(mainland, pair="en-zh")) == len(parse(mainland, taiwan, pair="en-zh-TW")) == 1
    with pytest.raises(InputError, match="never merged"):
        parse(mainland, taiwan)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "1.csv: It is not a ratings file"),
        (HEADER, "no ratings"),
        ("annotator,system,segment,score\na,A,1,90\na,A,1,5\n", "Line 3 rates an item a second"),
        (HEADER + "a,A,#N/A,output,5\n", "nothing in the column “segment”"),
        ("annotator,system,kind\n", "lacks these columns: segment, score"),
        (HEADER + "a,A,1,output,5\n\na,A,2,output,101\n", "Line 4 has the score 101"),
        (HEADER + "a,A,1,output,good\n", "Line 2 has “good”"),
        (HEADER + "a,A,1,other,5\n", "Line 2 has the kind “other”"),
        (HEADER + "a,,1,output,5\n", "Line 2 has nothing in the column “system”"),
        ("a,A,1,XXX,eng,jpn,5,1,2\na,A,2,TGT,eng,jpn,5,1,2\n", "Line 1 has the kind “XXX”"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


CELLS = st.sampled_from(["", "a", "7", "50", "1e9", "TGT", "BAD", "eng", "True", '"', "nan"])
ROWS = st.builds(
    lambda row, place, cell: ",".join([*row[:place], cell, *row[place + 1 :]]),
    st.sampled_from(["a,A,1,output,5", "b,B,1,TGT,eng,jpn,60,d,False,1,2"]).map(
        lambda row: row.split(",")
    ),
    st.integers(0, 11),
    CELLS,
)


@given(st.sampled_from(["", HEADER, WAT_HEADER]), st.lists(ROWS, max_size=3))
def test_any_file_gives_a_ranking_or_a_refusal(header, lines):
    with suppress(InputError):
        ranking = rank(parse(header + "\n".join(lines)))
        assert json.loads(json.dumps(ranking.to_json(), allow_nan=False))["systems"]
