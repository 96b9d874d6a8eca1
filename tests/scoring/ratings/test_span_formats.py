import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo.formats.files import one_line
from yakugo.messages import InputError
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.offsets import dump_spans, load_spans, with_texts
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings, read_ratings
from yakugo.ratings.spans import ESA, MQM, Span, mqm_score
from yakugo.ratings.writing import appraise_csv, ratings_csv
from yakugo.ratings.writing_spans import mqm_tsv, pearmut_log

# An accent that NFC joins, an emoji of two UTF-16 units, and a letter that NFC splits.
SHOWN = "Cafe\u0301 😀 \u095bरा ende"
MARKED = {(0, 4): "Café", (6, 7): "😀", (7, 7): "😀", (9, 11): "ज\u093cरा", (13, 16): "ende"}
HEADER = "system\tdoc\tdoc_id\tseg_id\trater\tsource\ttarget\tcategory\tseverity\n"


def parse(text):
    return parse_ratings([("file", text.encode())])


def marked(rating):
    return [
        None if s.is_omission else (rating.source if s.in_source else rating.text)[s.start : s.end]
        for s in load_spans(rating.spans)
    ]


def marks(*ends):
    return [{"start_i": first, "end_i": last, "severity": "Major"} for first, last in ends]


def test_appraise_counts_utf16_units_of_the_text_as_given_and_includes_the_last():
    text = io.StringIO()
    spans = json.dumps(marks(*MARKED, ("missing", "missing")))
    csv.writer(text).writerow(["a", "A", 0, "TGT", "eng", "hin", 50, "d", False, spans, 1, 2])
    ratings = parse(text.getvalue())
    for each in (
        ratings,
        *(parse(write(ratings)) for write in (ratings_csv, mqm_tsv, pearmut_log)),
    ):
        (rating,) = with_texts(each, lambda system, segment: SHOWN, lambda segment: "")
        assert marked(rating) == [*MARKED.values(), None]


@pytest.mark.parametrize("is_escaped", [False, True])
def test_pearmut_counts_alike_and_numbers_its_missing_token_on_from_the_text(is_escaped):
    answer = {"A": {"score": 50, "error_spans": marks(*MARKED, (17, 17))}}
    item = {"src": "x", "tgt": {"A": SHOWN}}
    entry = {"user_id": "a", "item_i": 0, "item": [item], "annotation": [answer]}
    ratings = parse(json.dumps(entry, ensure_ascii=is_escaped))
    assert (ratings.scale, rank(ratings).method) == (ESA, "wmt24")
    assert list(map(marked, ratings)) == [[*MARKED.values(), None]]


def test_a_download_that_pearmut_itself_made():
    """By version 1.1.6, after a script clicked on these characters in its page."""
    first, second = read_ratings(Path(__file__).with_name("pearmut_download.json"))
    assert marked(first) == ["Café", "fett", "ज\u093cरा", "nde"]
    assert (marked(second), second.score, second.document) == (["降る", None], 70, "d1")
    assert load_spans(second.spans)[0][2:4] == ("major", "Accuracy/Mistranslation")


def test_pearmut_without_spans_is_direct_assessment_and_without_a_slider_is_mqm():
    def log(score, spans):
        answer = {"A": {"score": score, "error_spans": spans}}
        return parse(json.dumps({"user_id": "a", "item_i": 0, "annotation": [answer]}))

    assert rank(log(50, [])).method == "appraise"
    ratings = log(None, [marks((0, 1))[0] | {"category": "Accuracy/Addition"}])
    assert (ratings.scale, list(ratings.score)) == (MQM, [5])


def test_googles_rows_for_one_translation_are_one_rating():
    rows = [
        'A\td\t1\t7\tr\tA "cat".\t"Cafe\u0301  <v>Katze</v>."\tAccuracy/Mistranslation\tMajor',
        'A\td\t1\t7\tr\tA "<v>cat</v>".\t"Café  Katze."\tAccuracy/Omission\tMinor',
        'A\td\t1\t7\tr\tA "cat".\t"Café Katze<v>."\tfluency/punctuation\tminor',
        'A\td\t1\t7\tr\tA "cat".\t"Café Katze."\tFound\tHOTW-test',
        'A\td\t1\t7\ts\tA "cat".\t"Café Katze."\tNo-error\tno-error',
        "B\td\t1\t7\tr\tA cat.\t<v>Hund</v>\tNon-translation!\tMajor",
    ]
    ratings = parse(HEADER + "\n".join(rows))
    assert [(r.segment, r.score, marked(r)) for r in ratings] == [
        ("7", 6.1, ["Katze", "cat", '."']),
        ("7", 0, []),
        ("7", 25, ["Hund"]),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('annotator,system,segment,score,spans\na,A,1,5,"[1]"', "Line 2 has spans"),
        ('a,A,1,TGT,eng,deu,5,d,False,"[{""x"":1}]",1,2', "Line 1 has spans"),
        (HEADER + "A\td\t1\t1\tr\ts\tt\tOther\tMayor", "Line 2 has the severity “Mayor”"),
        (HEADER[:-1] + "\tyakugo\nA\td\t1\t1\tr\ts\tt\tOther\tMinor\t[]", "did not write"),
    ],
)
def test_damaged_spans_are_refused_with_their_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


PIECES = [*"ab 訳😀é\"',;=-@\t\r\\\u2028\u0301", "<v>", "</v>", "ג"]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda each: one_line("".join(each)))


@st.composite
def answers(draw, scale, in_appraise=False):
    text, source, spans = draw(texts), draw(texts), []
    for _ in range(draw(st.integers(0, 3))):
        in_source = not in_appraise and draw(st.booleans())
        ends = sorted(draw(st.integers(0, len(source if in_source else text))) for _ in "ab")
        span = Span(*ends, "", in_source=in_source) if draw(st.booleans()) else Span(None, None, "")
        spans.append(
            span._replace(
                severity=draw(st.sampled_from(["minor", "major", "neutral"])),
                category=draw(st.sampled_from(["", "Other", "Fluency/Punctuation"])),
                comment="" if in_appraise else draw(texts),
            )
        )
    usual = [mqm_score(spans)] if scale == MQM else []
    score = draw(st.sampled_from([*usual, 0, 12.5, 100]))
    return {"text": text, "source": source, "spans": dump_spans(spans), "score": score}


@st.composite
def campaigns(draw, scale, in_appraise=False):
    keys = st.tuples(
        st.sampled_from(["=a", "b c"]),
        st.sampled_from(["A+B", '"B"']),
        st.sampled_from("12"),
        st.sampled_from(["output", "repeat", "degraded"]),
    )
    chosen = draw(st.lists(keys, max_size=3, unique=in_appraise))
    rows = [
        Rating(*key, **draw(answers(scale, in_appraise)), start=n, end=n + 1, document="d")
        for n, key in enumerate([("z", "Z", "1", "output"), *chosen], 1)
    ]
    if not in_appraise:
        more = {"batch": "1", "domain": "news", "damage": "0-1"}
        rows = [row._replace(id=str(n), **more) for n, row in enumerate(rows)]
    return Ratings.of(rows, "en-ja", scale)


@pytest.mark.parametrize("write", [ratings_csv, mqm_tsv, pearmut_log])
@settings(max_examples=25, deadline=None)
@given(st.sampled_from([ESA, MQM]).flatmap(campaigns))
def test_export_and_import_lose_nothing(write, ratings):
    again = parse(write(ratings))
    assert (list(again), again.pair, again.scale) == (list(ratings), "en-ja", ratings.scale)


@settings(max_examples=25, deadline=None)
@given(campaigns(ESA, in_appraise=True))
def test_appraises_format_loses_nothing_but_the_texts_that_it_has_no_place_for(ratings):
    again = parse(appraise_csv(ratings))
    again = replace(again, text=ratings.text, source=ratings.source)
    again = with_texts(again, lambda system, segment: "", lambda segment: "")
    assert [rating._replace(offsets="") for rating in again] == list(ratings)


def test_googles_own_rows_are_written_back_as_they_were(data):
    path = data / "mqm/en-de/ratings.tsv"
    written = [line.rsplit("\t", 1)[0] for line in mqm_tsv(read_ratings(path)).splitlines()]
    differing = set(written) ^ set(path.read_text().splitlines())
    assert len(written) == 8436
    # One of Google's spans lacks its closing tag.
    assert len({line.replace("</v>", "") for line in differing}) == 1
