import json
import re

import pytest

from yakugo.formats.files import read_lines
from yakugo.messages import InputError
from yakugo.termlists.glossary import Glossary, read_glossary
from yakugo.termlists.pairs import AlignedTerm

ENTRIES = [
    ("電池", "cell"),
    ("電池", "battery"),
    ("燃料電池", "fuel cell"),
    ("CO2排出", "CO2 emission"),
    ("芸術", "art"),
    ("AI", "AI"),
]
GLOSSARY = Glossary(ENTRIES, ("ja", "en"))


def found(source, reference):
    return [(term.source, term.target) for term in GLOSSARY.match(source, reference)]


def test_a_match_has_its_spans_in_code_points():
    assert GLOSSARY.match("𠮷田の電池", "İ: a battery") == [
        AlignedTerm("電池", "battery", (3, 5), (5, 12), 1.0)
    ]


def test_an_entry_must_be_on_both_sides():
    assert found("電池と芸術", "Power and art") == [("芸術", "art")]


def test_the_longest_entry_wins_but_a_shorter_one_may_stand_elsewhere():
    assert found("燃料電池", "a fuel cell") == [("燃料電池", "fuel cell")]
    assert found("燃料電池は電池だ", "A fuel cell is a cell") == [
        ("燃料電池", "fuel cell"),
        ("電池", "cell"),
    ]


def test_terms_are_spelled_as_in_their_sentences():
    assert found("ＣＯ２排出と電池", "Cells and CO2 emissions") == [
        ("ＣＯ２排出", "CO2 emissions"),
        ("電池", "Cells"),
    ]


def test_only_whole_words_match():
    assert found("芸術とRAID", "The start of an artist's AI") == []
    assert found("生成AIの話", "On generative AI.") == [("AI", "AI")]


@pytest.mark.parametrize(
    ("language", "term", "reference", "spelled"),
    [
        ("th", "แม่น้ำ", "เขาข้ามแม่น้ำทุกวัน", "แม่น้ำ"),
        ("th", "DNA", "ตรวจDNAแล้ว", "DNA"),
        ("th", "ปล", "กินปลา", None),
        ("th", "มว", "แมว", None),
        ("km", "ទន្លេ", "គាត់ឆ្លងទន្លេរាល់ថ្ងៃ", "ទន្លេ"),
        ("km", "ទន្លេធំ", "ឆ្លង\u200bទន្លេ\u200bធំ", "ទន្លេ\u200bធំ"),
        ("km", "លេ", "ទន្លេ", None),
        ("my", "မြစ်", "သူမြစ်ကိုကူးသည်", "မြစ်"),
        ("my", "က", "ကို", None),
        ("ko", "다리", "그 다리를 건넜다", "다리"),
        ("ko", "DNA", "DNA를 검사했다", "DNA"),
        ("ko", "다리", "사다리를 탔다", None),
        ("hi", "नदी", "यह नदी। ", "नदी"),
        ("hi", "पुल", "पुलिस आई", None),
        ("hi", "लय", "विद्यालय", None),
        ("ta", "கடல", "கடல்", None),
        ("en-GB", "river", "Two rivers.", "rivers"),
    ],
)
def test_words_in_any_script(language, term, reference, spelled):
    matches = Glossary([("川", term)], ("ja", language)).match("川を渡る", reference)
    assert [match.target for match in matches] == ([spelled] if spelled else [])


@pytest.mark.parametrize(
    ("entries", "doubt"),
    [
        ([("Pumpe", "pump")], "gives 0 term pairs, but 1 with its two languages swapped"),
        ([("pump", "Pumpwerk")], "Line 1 has “pump”, for one, but its reference lacks “Pumpwerk”"),
        ([("valve", "Ventil")], "No source has a term.*1, such as “valve” → “Ventil”"),
        ([("pump", "Pumpe")], "^None$"),
    ],
)
def test_a_glossary_that_finds_nothing_says_why(entries, doubt):
    glossary, texts = Glossary(entries, ("en", "de")), (["The pump."], ["Die Pumpe."])
    assert re.search(doubt, str(glossary.doubt(*texts, len(glossary.match_all(*texts)[0]))))


def test_a_repeated_pair_is_listed_once():
    assert found("電池と電池", "Cell after cell") == [("電池", "Cell")]


def test_sources_and_references_must_be_as_many():
    with pytest.raises(InputError, match="2 source sentences but 1 references"):
        GLOSSARY.match_all(["a", "b"], ["a"])


def test_the_kyoto_glossary_gives_the_kyoto_lists(data):
    folder = data / "kyoto/dev/ja-en"
    glossary = read_glossary(data / "kyoto/glossary.csv", ("ja", "en"))
    lists = glossary.match_all(*(read_lines(folder / f) for f in ("source.txt", "reference.txt")))
    matched = [
        pair in [term.to_pair(("ja", "en")) for term in terms]
        for terms, line in zip(lists, read_lines(folder / "term-pairs.jsonl"), strict=True)
        for pair in json.loads(line)
    ]
    assert len(glossary) > 51_000
    assert sum(matched) / len(matched) > 0.99
