import csv

import pytest

import yakugo
from yakugo.formats.files import read_lines
from yakugo.formats.outputs import parse_outputs, read_output
from yakugo.messages import InputError

SOURCES = ["寺だ。", "空だ。", "塔だ。"]
LINES = ['A "temple" & gate.', "", "A tower\\."]
SRC = (
    '<src lang="ja"><p><seg id="1">寺だ。</seg><seg id="2">空だ。</seg></p>'
    '<p><seg id="3">塔だ。</seg></p></src>'
)
HYP = (
    '<hyp system="s" lang="en"><p><seg id="1">A "temple"\n&amp; gate.</seg>'
    '<seg id="3"> A tower\\. </seg><seg id="2"/></p></hyp>'
)
JSON = [
    '{"ja": "寺だ。", "en": "A \\"temple\\" & gate.", "terms": 5}',
    '{"ja": "空だ。", "en": "", "id": "2"}',
    '{"JA": "塔だ。", "en_US": "A tower\\\\.", "en_terms": "x"}',
]


def xml(*parts):
    return f'<?xml version="1.0"?>\n<dataset><doc id="d">{"".join(parts)}</doc></dataset>'


def read(text):
    return read_output(text.encode(), "out", SOURCES, [[]] * 3, "en", source_language="ja")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "".join(f"A-{n} ||| {n} ||| {SOURCES[n]} ||| {LINES[n]}\r\n" for n in range(3)),
        "".join(f"A-{n} ||| {LINES[n]}\n" for n in range(3)),
        xml(SRC, HYP),
        "\ufeff" + xml(SRC, '<ref lang="en"><seg id="9"/><seg id="9"/></ref>', HYP),
        xml(SRC, HYP, '</doc><doc id="t" testsuite="x">', SRC),
        "\n".join(JSON),
        "\r\n\r\n".join(JSON) + "\n\n",
        "\n".join(reversed(JSON)),
    ],
)
def test_every_format_gives_the_same_lines(text):
    assert read(text).lines == LINES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (xml(SRC), "no output in “en”"),
        (xml(SRC, HYP.replace('lang="en"', 'lang="de"')), "no output in “en”"),
        (xml(SRC, HYP.replace("hyp", "ref")), "no output in “en”"),
        (xml(SRC, HYP.replace('<seg id="2"/>', "")), "document “d”.*segment 2"),
        (xml(SRC, HYP.replace('id="2"', 'id="1"')), "twice"),
        (xml(SRC, HYP, HYP.replace('"s"', '"t"')), "2 systems"),
        (xml(SRC, HYP.replace("&amp;", "&")), "broken at line 3"),
        ("<!DOCTYPE html><html/>", "HTML format"),
        ("\n".join(["```json", *JSON, "```"]), "Line 1 is not valid JSON"),
        ("[\n" + ",\n".join(JSON) + "]", "JSON format"),
        ('{"ja": "寺だ。"}', "no output in “en”"),
        ('{"en": "a"}\n{"en": null}', "Line 2 has no text under the key “en”"),
        ('{"en": "a"}\n[]', "Line 2 is not a JSON object"),
        ('{"en": "a\\u0000"}', "NUL"),
        ("1 ||| a\n" * 100 + "b\n" * 200, "Line 101 has 1 fields"),
        ("1 ||| 寺 ||| a\n2 ||| 空 ||| b ||| c\n3 ||| 塔 ||| d", "Line 2 has 4 fields"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=f"^out: .*{cause}"):
        read(text)


def test_one_line_of_json_from_a_chatty_model_is_just_a_line():
    lines = ['{"en": "A temple."}', "Sky.", "A tower."]
    assert read("\n".join(lines)).lines == lines


def test_other_sources_in_the_file_are_pointed_out():
    assert "sentences 3" in str(read("\n".join(JSON).replace("塔", "門")).warnings[0])


def test_wmt21_xml_holds_the_plain_files(data):
    contents = parse_outputs((data / "formats/newstest2021.en-ja.all.xml").read_bytes(), "ja")
    paths = (data / "wmt21/en-ja/systems").iterdir()
    assert contents.translations == {path.stem: read_lines(path) for path in paths}


def test_wmt25_scores_as_published(data):
    folder = data / "formats/wmt25"
    rows = list(csv.DictReader((folder / "published.csv").read_text().splitlines()))
    outputs = [folder / f"{row['name']}.ende.proper.jsonl" for row in rows]
    report = yakugo.score(outputs, folder / "full_data.ende.jsonl", None, "de")
    expected = [float(row["bleu"]) for row in rows]
    assert [s.scores["bleu"] for s in report.systems] == pytest.approx(expected, abs=1e-6)
