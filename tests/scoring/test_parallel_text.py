import bz2
import gzip
import json
import lzma
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.messages import InputError
from yakugo.parallel_text import read_parallel

PAIRS = [("橋が落ちた。", "The bridge fell."), ("水を飲む。", '"Drink" some water.')]
TSV = "".join(f"{ja}\t{en}\n" for ja, en in PAIRS)
JA, EN = ("".join(f"<seg>{pair[side]}</seg>\n" for pair in PAIRS) for side in (0, 1))
XML = f'<dataset><doc id="d"><src lang="ja">{JA}</src><ref lang="en">{EN}</ref></doc></dataset>'


def read(*files, languages=("ja", "en"), encoding="utf-8"):
    contents = [file.encode() if isinstance(file, str) else file for file in files]
    return list(read_parallel(contents, languages, encoding))


@pytest.mark.parametrize(
    "contents",
    [
        TSV,
        TSV.rstrip(),
        "Some sentences\n\n" + TSV,
        TSV.replace('"Drink" some water.', '"""Drink"" some water."'),
        "\ufeff" + TSV.replace("\n", "\r\n\r\n"),
        unicodedata.normalize("NFD", TSV),
        TSV + "訳がない。\t\n",
        "".join(f"{en}\t{ja}\n" for ja, en in PAIRS),
        "".join(f"example.org\t0.71\t{en}\t{ja}\t3\n" for ja, en in PAIRS),
        "".join(f"0.88 ||| A-94A0894379 ||| 0 ||| {ja} ||| {en}\n" for ja, en in PAIRS),
        "".join(json.dumps({"ja": ja, "en": en}) + "\n" for ja, en in PAIRS),
        gzip.compress(XML.encode()),
        gzip.compress(TSV.encode()),
        lzma.compress(TSV.encode()),
        bz2.compress(TSV.encode()),
    ],
    ids=lambda contents: "",
)
def test_every_form_of_one_file_gives_the_same_pairs(contents):
    assert read(contents) == PAIRS


@pytest.mark.parametrize(
    "source",
    [
        f'<srcset><doc docid="d">{JA}</doc></srcset>',
        "".join(json.dumps({"ja": ja}) + "\n" for ja, _ in PAIRS),
        "".join(f"A-1 ||| {ja}\n" for ja, _ in PAIRS),
    ],
    ids=["SGML", "JSON Lines", "ASPEC"],
)
def test_a_file_for_one_language_is_never_read_with_its_structure(source):
    assert read(source, "".join(f"{en}\n" for _, en in PAIRS)) == PAIRS


def test_json_lines_are_streamed_and_a_late_fault_has_its_own_line():
    line = json.dumps({"ja": "橋だ", "en": "A bridge"}) + "\n"
    pairs = read_parallel([(line * 20_000 + "{\n").encode()], ("ja", "en"))
    assert next(pairs) == ("橋だ", "A bridge")
    with pytest.raises(InputError, match="Line 20001 is not valid JSON"):
        list(pairs)


def test_one_file_serves_both_directions(tmp_path):
    path = tmp_path / "train.tsv"
    path.write_text(TSV, "utf-8")
    assert read(path, languages=("en", "ja")) == [(en, ja) for ja, en in PAIRS]


def test_a_sentence_in_quotes_keeps_them():
    assert read('「橋だ」\t"A bridge"\n') == [("「橋だ」", '"A bridge"')]


def test_chinese_is_told_from_japanese():
    line = "NICT_JC_1 ||| 水を飲む。 ||| 喝水。\n"
    assert read(line, languages=("zh", "ja")) == [("喝水。", "水を飲む。")]


def test_languages_of_one_script_are_in_the_order_of_the_pair():
    assert read("1\tthe house\tdas Haus\n", languages=("en", "de")) == [("the house", "das Haus")]


def test_only_a_line_feed_ends_a_line():
    assert read("橋\u2028だ\r。\n\n水だ\n", "A\x0cbridge\nLost\nWater\n\n") == [
        ("橋\u2028だ\r。", "A\x0cbridge"),
        ("水だ", "Water"),
    ]


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16"])
def test_a_named_encoding_is_used(encoding):
    assert read(TSV.encode(encoding), encoding=encoding) == PAIRS


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (["橋だ\n水だ\n", "A bridge\n"], "2 source lines but 1 target lines"),
        (["A bridge\n", "橋だ\n"], "Swap the files"),
        (["橋だ\n水だ\n"], "no sentence pairs"),
        ([TSV.replace("\n", "\r")], "end in CR alone"),
        ([""], "no sentence pairs"),
        ([TSV + "橋だ\n"], "Line 3 has 1 of the 2 fields"),
        (["the house\tdas Haus\n"], "one column in ja and one in en"),
        ([(TSV * 500).encode() + TSV.encode("shift_jis")], "Line 1001 is not valid UTF-8"),
        ([lzma.compress(TSV.encode())[:-20]], "Cannot read it"),
        (["<tmx><body/></tmx>"], "TMX format"),
        ([TSV, TSV], "columns separated by tabs"),
        ([TSV.encode("utf-16")], "mark of UTF-16"),
        ([TSV] * 3, "not 3 files"),
    ],
)
def test_refusals_name_their_cause(files, reason):
    with pytest.raises(InputError, match=reason):
        read(*files)


def test_a_refusal_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.tsv: Cannot read it"):
        read(tmp_path / "absent.tsv")


PIECES = [b"\t", b"\n", b" ||| ", b"\x1f\x8b", b"\xfd7zXZ\x00", b"word", "橋だ".encode()]
FILES = st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join)


@given(st.lists(FILES, min_size=1, max_size=2))
def test_any_bytes_give_pairs_or_a_refusal(files):
    with suppress(InputError):
        assert all(source and target for source, target in read(*files))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("x" * 10**6, "longer than the limit"), ("寺\t" + "x" * 10**4 + "\n", "unpacks")],
    ids=["one line", "many lines"],
)
def test_an_upload_that_unpacks_without_end_is_refused(line, cause):
    endless = gzip.compress(line.encode() * (10**7 // len(line))) * 10
    with pytest.raises(InputError, match=cause):
        list(read_parallel([endless], ("ja", "en")))


def test_a_quoted_cell_may_hold_a_tab():
    text = '"Name:\tthe ""old"" gate"\t名前は古い門だ。\nThe lake is deep.\t湖は深い。\n'
    assert list(read_parallel([text.encode()], ("en", "ja"))) == [
        ('Name: the "old" gate', "名前は古い門だ。"),
        ("The lake is deep.", "湖は深い。"),
    ]
