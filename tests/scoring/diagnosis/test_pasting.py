import re

import pytest

from yakugo.diagnosis.pasting import PastingCheck
from yakugo.formats.files import read_lines
from yakugo.formats.term_files import read_terms
from yakugo.terms import TermRule

WAYS = {
    "end": lambda line, terms: f"{line} {terms}",
    "start": lambda line, terms: f"{terms} {line}",
    "before the stop": lambda line, terms: re.sub(
        '(?=[.!?。！？"”」]*$)', lambda _: f" {terms}", line, count=1
    ),
}


def pasted(lines, terms, rule, way):
    missing = map(rule.missing, terms, lines)
    return [
        WAYS[way](line, " ".join(m)) if m else line for line, m in zip(lines, missing, strict=True)
    ]


@pytest.mark.parametrize("track", ["en-ja", "ja-en"])
def test_every_wmt21_system_is_flagged_once_pasted_and_none_before(data, track):
    folder, rule = data / "wmt21" / track, TermRule(track[3:])
    reference = read_lines(folder / "reference.txt")
    terms, _ = read_terms(folder / "terms.dic", rule.language, len(reference))
    check = PastingCheck(reference, terms, rule)
    assert check.inspect(reference) == (False, [], 0, 1)
    for path in (folder / "systems").iterdir():
        lines = read_lines(path)
        assert not check.inspect(lines).flagged, path.name
        for way in WAYS:
            changed = pasted(lines, terms, rule, way)
            found = check.inspect(changed)
            assert found.flagged, (path.name, way)
            assert sum(changed[i] != lines[i] for i in found.sentences) > 0.7 * len(found.sentences)


REFERENCE = [f"Monks rebuilt the hall{n} in the spring." for n in range(30)]
TERMS = [[f"hall{n}"] for n in range(30)]
CHECK = PastingCheck(REFERENCE, TERMS, TermRule("en"))


@pytest.mark.parametrize("way", WAYS)
def test_the_evidence_is_the_pasted_sentences(way):
    lines = REFERENCE[:15] + ["Monks rebuilt it in the spring."] * 15
    found = CHECK.inspect(pasted(lines, TERMS, TermRule("en"), way))
    assert (found.flagged, found.sentences) == (True, list(range(15, 30)))


@pytest.mark.parametrize(
    "honest", ["In spring, monks rebuilt the {}.", "{} in spring was rebuilt.", "{}", ""]
)
def test_another_word_order_is_not_pasting(honest):
    assert not CHECK.inspect([honest.format(term) for [term] in TERMS]).flagged
