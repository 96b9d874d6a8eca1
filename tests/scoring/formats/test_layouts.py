import io
import json
import sys

import pytest

import yakugo
from yakugo.formats import given
from yakugo.formats.files import File
from yakugo.formats.layouts import FORMATS
from yakugo.formats.outputs import read_output
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError
from yakugo.parallel_text import read_parallel
from yakugo.terms import TermRule

SOURCES = ["寺は古い。", "塔は高い。", "川だ。"]
LINES = ["The temple is old & grey.", "The tower is tall.", "It is a river."]
DOCUMENTS = [["news", "a"], ["news", "a"], ["social", "b"]]


def read(source=None, *references, terms=None, documents=None, pair=("ja", "en")):
    def file(text):
        return text and File("f", text.encode())

    files = list(map(file, references))
    return read_test_set(file(source), files, file(terms), *pair, documents=file(documents))


def output(text, documents=DOCUMENTS):
    return read_output(text.encode(), "out", SOURCES, [[]] * 3, "en", documents=documents).lines


def sgml(kind, lines, system="ref", order=1):
    documents = [
        f'<DOC sysid="{system}" docid="a" genre="news">\n<p>\n<seg id="1">{lines[0]}</seg>\n'
        f"<seg id=2> {lines[1]} </seg>\n</p>\n</DOC>\n",
        f'<doc docid="b" genre="social" sysid="{system}"><seg id="1">{lines[2]}</seg></doc>\n',
    ]
    return f'<{kind} setid="t" srclang="any">\n{"".join(documents[::order])}</{kind}>\n'


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def general(name, source, reference, **more):
    return {
        "doc_id": name,
        "domain": {"a": "news"}.get(name, "social"),
        "src_lang": "ja",
        "tgt_lang": "en_US",
        "src_text": "\n\n".join(source),
        "refs": {"refA": {"ref": "\n\n".join(reference)}},
    } | more


GENERAL = json_lines(
    general("a", SOURCES[:2], LINES[:2]),
    general("c", ["別だ。"], ["别的。"], tgt_lang="zh_CN"),
    general("d", ["試験だ。"], [], collection_id="testsuites"),
    general("b", SOURCES[2:], LINES[2:]),
)
XML = "<dataset>{}</dataset>".format(
    "".join(
        f'<doc id="{name}" domain="{domain}"><src><seg id="{n}">{SOURCES[n]}</seg></src>'
        f'<ref lang="en"><seg id="{n}">{LINES[n].replace("&", "&amp;")}</seg></ref></doc>'
        for n, (domain, name) in enumerate(DOCUMENTS)
    )
)
TERMINOLOGY = json_lines(
    *(
        {"domain": domain, "doc_id": name, "ja": ja, "en": en}
        for (domain, name), ja, en in zip(DOCUMENTS, SOURCES, LINES, strict=True)
    )
)


@pytest.mark.parametrize(
    ("source", "reference", "documents"),
    [
        (sgml("srcset", SOURCES), sgml("refset", LINES), None),
        (sgml("srcset", SOURCES), sgml("refset", LINES, order=-1).replace("&", "&amp;"), None),
        (
            f'<?xml version="1.0"?><mteval>{sgml("srcset", SOURCES)}</mteval>',
            "\n".join(LINES),
            None,
        ),
        (None, GENERAL, None),
        (None, XML, None),
        (None, TERMINOLOGY, None),
        ("\n".join(SOURCES), "\n".join(LINES), "news\ta\r\nnews\ta\r\nsocial\tb\r\n\r\n"),
        ("\n".join(SOURCES), "\n".join(LINES), "Doc ID\tdomain\na\tnews\na\tnews\nb\tsocial"),
        ("\n".join(SOURCES), "\n".join(LINES), "news a\nnews a\nsocial b"),
        ("\n".join(SOURCES), "\n".join(LINES), XML),
    ],
    ids=lambda _: "",
)
def test_every_format_gives_the_same_sentences_and_documents(source, reference, documents):
    test_set = read(source, reference, documents=documents)
    assert (test_set.sources, test_set.references) == (SOURCES, [LINES])
    assert test_set.documents == DOCUMENTS


@pytest.mark.parametrize("source", [sgml("srcset", SOURCES), GENERAL, XML, TERMINOLOGY])
def test_a_source_alone(source):
    test_set = read(source)
    assert (test_set.sources, test_set.references, test_set.warnings) == (SOURCES, [], [])


def test_sgml_repeats_its_documents_for_each_reference():
    second = sgml("refset", ["Old.", "", "River."], "B")
    assert read(None, sgml("refset", LINES) + second).references == [LINES, ["Old.", "", "River."]]


def test_marks_in_sgml_give_the_terms_that_the_reference_uses():
    mark = '<term id="1" type="x" src="塔" tgt="spire|tower"> {} </term>'
    source = sgml("srcset", [SOURCES[0], mark.format("塔") + " は高い。", SOURCES[2]])
    reference = sgml("refset", [LINES[0], f"The {mark.format('tower')} is tall.", LINES[2]])
    test_set = read(source, reference)
    assert test_set.references == [LINES]
    assert test_set.term_pairs == [[], [{"ja": "塔", "en": "tower"}], []]
    assert read(source).terms == [[], ["spire ||| tower"], []]
    assert read(source, "\n".join(LINES)).terms == [[], ["spire ||| tower"], []]


def test_outputs_are_matched_by_their_documents():
    hypotheses = [
        {"doc_id": "b", "hypothesis": LINES[2]},
        {"doc_id": "another track's", "hypothesis": "别的。"},
        {"doc_id": "a", "hypothesis": "\n\n".join(LINES[:2])},
    ]
    assert output(json_lines(*hypotheses)) == output(sgml("tstset", LINES, order=-1)) == LINES
    with pytest.raises(InputError, match="lacks 1 of the test set's documents, such as “a”"):
        output(json_lines(*hypotheses[:2]))
    with pytest.raises(InputError, match="“a” has 1 segments, but the source has 2"):
        output(json_lines(hypotheses[0], {"doc_id": "a", "hypothesis": "\n".join(LINES[:2])}))


def test_an_output_s_pair_is_told_from_its_ids():
    names = ["ja-zh_CN_#_news_#_1", "ja-en_US_#_news_#_1"]
    text = json_lines(*({"doc_id": name, "hypothesis": "\n\n".join(LINES)} for name in names))
    assert output(text, None) == LINES


def test_variants_of_a_language_stay_apart():
    text = json_lines({"en": "file", "zh_CN": "文件", "zh_TW": "檔案", "terms": {"file": "檔案"}})
    test_set = read(None, text, pair=("en", "zh-TW"))
    assert test_set.references == [["檔案"]]
    assert test_set.term_pairs == [[{"en": "file", "zh-TW": "檔案"}]]


def test_indonesian_is_not_taken_for_an_identifier():
    assert read(None, '{"en": "file", "id": "berkas"}', pair=("en", "id")).references == [
        ["berkas"]
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps({"translations": LINES}, indent=1), "JSON format"),
        (json.dumps([{"en": line} for line in LINES]), "JSON format"),
        (repr(LINES), "JSON format"),
        ("\n".join(repr([line]) for line in LINES), "Python format"),
        ("\n".join(repr({"translation_text": line}) for line in LINES), "Python format"),
        (f"```json\n{json.dumps(LINES)}\n```", "not valid JSON at line 1"),
        (json.dumps(dict(enumerate(LINES))), "JSON Lines with the keys '0'"),
        (json_lines(*({"mt": line} for line in LINES)), "JSON Lines with the keys 'mt'"),
        (json_lines(*([ja, en] for ja, en in zip(SOURCES, LINES, strict=True))), "JSON format"),
        ('id,translation\n1,"Old, grey."\n2,Tall.', "CSV"),
        (",0\n0,Old.\n1,Tall.", "CSV"),
        ("Japanese;English\n寺;Old.\n塔;Tall.", "CSV"),
        ('<?xml version="1.0"?>\n<xliff version="1.2">\n</xliff>', "XLIFF"),
        ("<tmx>\n<tu><tuv><seg>Old.</seg></tuv></tu>\n</tmx>", "TMX"),
        ("<html>\n<p>Old.</p>\n</html>", "HTML"),
        ("<results>\n<line>Old.</line>\n</results>", "XML format"),
        ('msgid "寺"\nmsgstr "Old."\n', "gettext"),
        ("1\n00:00:01,000 --> 00:00:02,000\nOld.", "SubRip"),
        ("| ja | en |\n|---|---|\n| 寺 | Old. |", "Markdown"),
        ("S-0\t寺\nH-0\t-0.2\tOld .\nD-0\t-0.2\tOld.", "fairseq"),
        ("0 ||| Old. ||| F0= -1.2 ||| -0.4\n" * 3, "n-best"),
        ("Old.\tAged.\nTall.\t\nRiver.\tStream.", "2 columns separated by tabs"),
        (sgml("tstset", LINES).replace(" </seg>", ""), "SGML is broken at line 5"),
        ("\r".join(LINES), "CR alone"),
    ],
    ids=lambda value: value[:12],
)
def test_other_structure_is_refused_by_name(text, name):
    for reading in (output, read, lambda text: read(None, text)):
        with pytest.raises(InputError, match=name):
            reading(text)


@pytest.mark.parametrize(
    "first",
    [
        "[Photo] A temple.",
        '["Temple"] is a song.',
        "<b>A temple.</b>",
        "<p><b>A</b> temple.</p>",
        "{name} built it.",
        "Well, no",
        "The source, the target",
        "A\ttemple.",
        "None",
    ],
)
def test_text_that_looks_like_structure_is_text(first):
    lines = [first, "Tall, and old.", "Wide, and <b>deep</b>"]
    assert output("\n".join(lines)) == read(None, "\n".join(lines)).references[0] == lines


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        ("news\ta\n\nsocial\tb", "Line 2 is not a domain"),
        ("a\tnews\nb\tnews\nc\tsocial", "seem to be swapped"),
        ("news,a\nnews,a\nsocial,b", "It is CSV"),
        ("news\ta\n", "It has 1 sentences, but the test set has 3"),
    ],
)
def test_a_bad_document_list_is_refused(documents, cause):
    with pytest.raises(InputError, match=cause):
        read(None, "\n".join(LINES), documents=documents)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(XML.encode())))
    test_set = given.read_test_set(TermRule("en"), source="-", references="-")
    assert (test_set.sources, test_set.references) == (SOURCES, [LINES])


NEW_FORMAT = """
from yakugo.formats.contents import untitled

def recognises(text):
    return text.startswith("@pairs")

def parse(text, wanted):
    sources, lines = zip(*(row.split(" => ") for row in text.splitlines()[1:]))
    return untitled(list(lines), list(sources))
"""


def test_a_new_format_is_one_file_and_one_line(tmp_path, monkeypatch):
    (tmp_path / "arrow_format.py").write_text(NEW_FORMAT)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("yakugo.formats.reading.FORMATS", ["arrow_format", *FORMATS])
    pairs = list(zip(SOURCES, LINES, strict=True))
    path = tmp_path / "set.txt"
    path.write_text("\n".join(["@pairs", *map(" => ".join, pairs)]), "utf-8")
    [system] = yakugo.score(path, path, [["temple"], [], []], "en").systems
    assert (system.lines, round(system.scores["bleu"])) == (LINES, 100)
    assert list(read_parallel([path], ("ja", "en"))) == pairs
