import json

import pytest

from yakugo import InputError, TermRule
from yakugo.formats import given
from yakugo.formats.files import File
from yakugo.formats.given_terms import for_teams, terms_are_secret
from yakugo.formats.glossaries import format_glossary
from yakugo.formats.outputs import read_output
from yakugo.formats.term_files import format_term_pairs
from yakugo.formats.test_sets import read_test_set

SOURCES = ["Open the Folder.", "Save the file in a folder.", "The printer is off."]
LINES = ["Öffne den Ordner.", "Speichere die Datei in einer Mappe.", "Das Gerät ist aus."]
ENTRIES = {"folder": ["Ordner", "Mappe"], "file": ["Datei"], "printer": ["Drucker"]}
ROWS = [(term, each) for term, listed in ENTRIES.items() for each in listed]
APPLYING = [["Ordner ||| Mappe"], ["Ordner ||| Mappe", "Datei"], []]
TBX = "<martif>{}</martif>".format(
    "".join(
        f'<termEntry><langSet xml:lang="en"><term>{source}</term></langSet>'
        f'<langSet xml:lang="de"><term>{target}</term></langSet></termEntry>'
        for source, target in ROWS
    )
)


def file(contents):
    if isinstance(contents, list) and isinstance(contents[0], dict):
        contents = [json.dumps(record) for record in contents]
    if not isinstance(contents, str):
        contents = json.dumps(contents) if isinstance(contents, dict) else "\n".join(contents)
    return File("f", contents.encode())


def read(glossary, language=None, lines=LINES, **options):
    files = file(SOURCES), [file(lines)], None
    return read_test_set(*files, language, "de", glossary=file(glossary), **options)


@pytest.mark.parametrize("language", ["en", None])
@pytest.mark.parametrize(
    "glossary",
    [
        ENTRIES,
        {"proper": ENTRIES, "random": {"off": ["aus"]}},
        "\ufeff" + json.dumps({"proper": ENTRIES}, indent=2).replace("\n", "\r\n"),
        [{"en": source, "terms": ENTRIES} for source in SOURCES],
        [f"{source}\t{target}" for source, target in ROWS],
        ["German;English", *(f"{target};{source}" for source, target in ROWS)],
        ["fr,de,en", *(f"chose,{target},{source}" for source, target in ROWS)],
        [f"{source},{target},EN,DE" for source, target in ROWS],
        TBX,
        ["folder,Ordner", "Folder,Mappe", "file,Datei"],
    ],
)
def test_every_format_of_glossary_gives_the_entries_that_apply(glossary, language):
    data = read(glossary, language)
    assert (data.terms, data.warnings) == (APPLYING, [])
    assert data.term_pairs[1][1] == {language or "und": "file", "de": "Datei"}


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_tbx_is_read_in_its_own_encoding_when_that_is_named_too(encoding, tmp_path):
    declared = f'<?xml version="1.0" encoding="{encoding}"?>' + TBX.replace("Drucker", "Gerät")
    (path := tmp_path / "terms.tbx").write_text(declared, encoding)
    data = given.read_test_set(
        TermRule("de"), source=SOURCES, references=[LINES], glossary=path, encoding=encoding
    )
    assert data.terms == [*APPLYING[:2], ["Gerät"]]


def test_teams_see_the_same_whichever_entries_the_reference_uses():
    data, other = read(ENTRIES), read(ENTRIES, lines=["Auf.", "Ab.", "Der Drucker ist aus."])
    assert terms_are_secret(data) and other.terms == [[], [], ["Drucker"]]
    assert for_teams(data) == for_teams(other)
    assert read(format_glossary(for_teams(data)["glossary"], SOURCES, "en")) == data


def test_the_rule_decides_which_entries_the_reference_has():
    glossary = {"file": "Dateien", "pen": "Ordner", "off": "aus"}
    assert read(glossary).terms == [["Ordner"], [], ["aus"]]
    rule = TermRule("de", whole_words=True, match="lemma")
    assert read(glossary, rule=rule).terms == [[], ["Dateien"], ["aus"]]


def test_each_document_may_have_a_glossary_of_its_own():
    lists = [ENTRIES, {"file": ["Datei"], "disk": ["Platte"]}, ENTRIES]
    records = [
        {"en": source, "de": line, "proper": terms, "random": {"the": ["das"]}}
        for source, line, terms in zip(SOURCES, LINES, lists, strict=True)
    ]
    data = read_test_set(None, [file(records)], None, "en", "de", condition="random")
    assert data.terms == [APPLYING[0], ["Datei"], []]
    assert data.glossary["of_line"] == [0, 1, 0]
    assert for_teams(data)["glossary"] == {"lists": [[["the", "das"]]], "of_line": None}
    assert read(format_glossary(data.glossary, SOURCES, "en")).glossary == data.glossary


@pytest.mark.parametrize(
    ("condition", "given"), [("proper", ["Ordner ||| Mappe"]), ("random", ["den"]), ("noterm", [])]
)
def test_a_condition_changes_what_is_given_and_not_what_is_scored(condition, given):
    terms = {"proper": {"folder": ENTRIES["folder"]}, "random": {"the": "den"}}
    reference = file([{"en": SOURCES[0], "de": LINES[0], **terms}])
    data = read_test_set(None, [reference], None, "en", "de", condition=condition)
    assert (data.terms, for_teams(data)["terms"]) == (APPLYING[:1], [given])
    assert terms_are_secret(data) == (condition != "proper")


def test_alternatives_in_term_pairs_are_a_list():
    text = '[{"en": "folder", "de": ["Ordner", "Mappe"]}]\n'
    data = read_test_set(None, [file(LINES[:1])], file(text), "en", "de")
    assert (data.terms, format_term_pairs(data.term_pairs)) == (APPLYING[:1], text)


@pytest.mark.parametrize(
    ("glossary", "options", "cause"),
    [
        ('{"proper": {\n"a": ', {}, "not valid JSON at line 2"),
        ('```json\n{"file": "Datei"}\n```', {}, "not valid JSON at line 1"),
        ({"proper": {"a": 3}}, {}, "no glossary such as"),
        (ENTRIES, {"condition": "random"}, "no terms under the key “random”"),
        ([f"{target},{source}" for source, target in ROWS], {}, "No entry of the glossary"),
        ([{"en": "a", "terms": ENTRIES}, {"en": "b", "terms": {}}], {}, "has 2 sentences"),
        (["E_ID|E_DOMAINS|L_CODE", "1|law|en", "1|law|de", "2|tax|en"], {}, "no column of terms"),
    ],
)
def test_a_faulty_glossary_is_refused(glossary, options, cause):
    with pytest.raises(InputError, match=cause):
        read(glossary, "en", **options)


def test_a_glossary_has_at_most_a_hundred_thousand_entries():
    entries = ENTRIES | {f"word {number}": "Wort" for number in range(99_997)}
    assert read(entries).terms == APPLYING
    with pytest.raises(InputError, match="more than a glossary's limit"):
        read(entries | {"more": "mehr"})


def documents(lines, separator):
    return File("f", json.dumps([separator.join(lines[:2]), lines[2]], indent=1).encode())


def test_a_paragraph_of_wmt26_is_a_segment():
    files = documents(SOURCES, "\n\n"), [documents(LINES, "\n")], None
    data = read_test_set(*files, "en", "de", glossary=file({"proper": ENTRIES}))
    assert (data.sources, data.references, data.terms) == (SOURCES, [LINES], APPLYING)
    assert data.documents == [["", "1"], ["", "1"], ["", "2"]]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (["a", "b\nc"], "document “1” has 1 segments, but the source has 2"),
        (["a\nb\nc"], "It has 1 documents, but the test set has 2"),
        (["a\nb", "c", None], "Document 3 is not text"),
        (["a\nb", None], "Document 2 is not text"),
    ],
)
def test_an_output_of_wmt26_must_keep_both_counts(output, cause):
    listed = [["news", "x"], ["news", "x"], ["talk", "y"]]
    with pytest.raises(InputError, match=cause):
        read_output(json.dumps(output).encode(), "f", SOURCES, APPLYING, "de", documents=listed)
