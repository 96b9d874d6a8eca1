import pytest

from yakugo.formats.files import File, read_lines
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError

XML = """<dataset><collection><doc id="d">
<src lang="ja"><p><seg id="1">寺だ。</seg><seg id="2">塔だ。</seg></p></src>
<ref lang="en" translator="A"><p><seg id="1">A temple.</seg><seg id="2">A tower.</seg></p></ref>
<hyp lang="en" system="unfinished"><p/></hyp>
</doc></collection></dataset>"""
JSON = """{"ja": "寺だ。", "en": "A temple.", "proper": {"寺": "temple"}, "random": {"だ": "A"}}
{"ja": "塔だ。", "en": "A tower.", "proper": {}}"""
ASPEC = "A-1 ||| 1 ||| 寺だ。 ||| A temple.\nA-1 ||| 2 ||| 塔だ。 ||| A tower.\n"
JA, EN, DIC = "寺だ。\n塔だ。\n", "A temple.\nA tower.\n", "temple\n\n\n"


def read(source, references, terms, pair=("ja", "en")):
    def file(name, text):
        return None if text is None else File(name, text.encode())

    references = [file(f"ref{number}", text) for number, text in enumerate(references, 1)]
    return read_test_set(file("src", source), references, file("dic", terms), *pair)


@pytest.mark.parametrize(
    ("source", "reference", "terms"),
    [
        (JA, EN, DIC),
        (JA + "\n", EN + "\n\n", DIC + "\n\n"),
        (None, XML, DIC),
        (XML, EN, DIC),
        (None, JSON, None),
        (JSON.replace('"en"', '"note"'), EN, None),
        (JA, EN, JSON),
        (None, ASPEC, DIC),
        (ASPEC, ASPEC, '[{"ja": "寺", "en": "temple"}]\n[]'),
    ],
)
def test_every_format_gives_the_same_test_set(source, reference, terms):
    test_set = read(source, [reference], terms)
    assert (test_set.sources, test_set.references) == (JA.split(), [EN.splitlines()])
    assert (test_set.terms, test_set.warnings) == ([["temple"], []], [])


def test_aspec_in_the_other_directions():
    assert read(None, [ASPEC], None, ("en", "ja")).references == [JA.split()]
    assert read(None, ["NICT_1 ||| 寺だ。 ||| 是寺庙。"], None, ("ja", "zh")).references == [
        ["是寺庙。"]
    ]


def test_a_partial_second_reference_has_empty_lines():
    second = '<ref lang="en" translator="B"><p><seg id="2">A pagoda.</seg></p></ref></doc>'
    references = read(None, [XML.replace("</doc>", second)], DIC).references
    assert references == [EN.splitlines(), ["", "A pagoda."]]


@pytest.mark.parametrize(
    ("source", "references", "terms", "cause"),
    [
        (JA, ["A temple.\n"], DIC, "^ref1 has 1 sentences, but src has 2"),
        (None, [EN, EN + "More.\n"], DIC, "ref1 has 2 sentences, but ref2 has 3"),
        (JA, [EN], "a\n\nb\n\nc", "dic: It has term lists for 3 sentences, but the test set has 2"),
        (JA, ["\n"], DIC, "ref1: It has no sentences"),
        ("", [EN], DIC, "src: It has no source sentences"),
        (None, [XML.replace('"en"', '"de"')], DIC, "ref1: It has no reference in “en”"),
    ],
)
def test_files_that_do_not_fit_are_refused(source, references, terms, cause):
    with pytest.raises(InputError, match=cause):
        read(source, references, terms)


@pytest.mark.parametrize(
    ("source", "reference", "terms", "warning"),
    [
        (JA, EN, "temple\n\npagoda\n", "The reference of sentence 2 lacks its term “pagoda”."),
        (JA, "A temple.\n\n", DIC, "empty reference: 1 (lines 2)"),
        (None, "A temple.\n\n", "\ntower", "empty reference: 1 (lines 2)"),
        ("\n塔だ。", EN, DIC, "empty source: 1 (lines 1)"),
        (EN, EN, DIC, "the same as the source"),
        (EN, "これは寺です。" * 9 + "\n塔だ。", DIC, "target language"),
        (JA, EN, "\n\n", "No sentence has terms"),
    ],
)
def test_the_organiser_is_warned(source, reference, terms, warning):
    assert warning in str(read(source, [reference], terms).warnings[0])


def test_a_term_needs_only_one_reference():
    assert read(JA, [EN, "A shrine.\nA pagoda."], "temple\n\npagoda").warnings == []


def test_wmt21_xml_holds_the_plain_test_set(data):
    folder, xml = data / "wmt21/en-ja", File.read(data / "formats/newstest2021.en-ja.all.xml")
    test_set = read_test_set(None, [xml], File.read(folder / "terms.dic"), "en", "ja")
    assert test_set.sources == read_lines(folder / "source.txt")
    assert (test_set.references, test_set.warnings) == ([read_lines(folder / "reference.txt")], [])
