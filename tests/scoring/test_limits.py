import json

import pytest

from yakugo import limits
from yakugo.formats.contents import Wanted
from yakugo.formats.files import File
from yakugo.formats.outputs import read_output
from yakugo.formats.term_files import parse_terms
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError
from yakugo.metrics.scorer import Scorer

OUTPUTS = {
    "50 MB": lambda: b"a" * (limits.MAX_FILE_BYTES + 1),
    "more lines": lambda: b"\n" * (limits.MAX_SENTENCES + 1),
    "Line 2 is longer": lambda: b"a\n" + b"b" * (limits.MAX_LINE_CHARACTERS + 1),
    "Line 1 is longer": lambda: b'{"en": "%s"}' % (b"b" * (limits.MAX_LINE_CHARACTERS + 1)),
    "combining marks": lambda: ("a" + "\u0315\u0300" * 200_000).encode(),
    "more XML tags": lambda: b"<dataset>" + b"<a/>" * limits.MAX_XML_MARKUP,
    "may not declare entities": lambda: b'<!DOCTYPE d [<!ENTITY a "aa">]><dataset>&a;</dataset>',
}
TERMS = {
    "one list of 1001 terms. A blank line": lambda: "a\n" * (limits.MAX_TERMS_PER_SENTENCE + 1),
    "Sentence 2 has 1001 terms, more than": lambda: "[]\n" + json.dumps([{"en": "a"}] * 1001),
    "term of sentence 2 is longer": lambda: "\n" + "a" * (limits.MAX_TERM_CHARACTERS + 1),
    "more lines": lambda: "a\n" * (limits.MAX_TERMS + limits.MAX_SENTENCES + 1),
}


@pytest.mark.parametrize("cause", OUTPUTS)
def test_an_output_past_a_limit_is_refused(cause):
    with pytest.raises(InputError, match=cause):
        read_output(OUTPUTS[cause](), "out", None, [[], []], "en")


@pytest.mark.parametrize("cause", TERMS)
def test_terms_past_a_limit_are_refused(cause):
    with pytest.raises(InputError, match=cause):
        parse_terms(TERMS[cause](), Wanted("terms", "en"))


def test_too_many_references_are_refused():
    references = [File("ref", b"a")] * (limits.MAX_REFERENCES + 1)
    with pytest.raises(InputError, match="more references"):
        read_test_set(None, references, None, "ja", "en")


def test_a_huge_file_is_not_read_whole(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100 * limits.MAX_FILE_BYTES)
    assert len(File.read(tmp_path / "huge").data) == limits.MAX_FILE_BYTES + 1


@pytest.mark.parametrize(("language", "word"), [("ja", "寺だ"), ("ja", "アa"), ("en", "a ")])
def test_the_longest_line_is_scored(language, word):
    line = word * (limits.MAX_LINE_CHARACTERS // len(word))
    scorer = Scorer([[word * 10]], [[word]], language)
    extra = scorer.statistics([line], ["ribes", "window_overlap"])
    scores = (scorer.statistics([line]) | extra).scores()
    assert (scores["exact_match"], round(scores["bleu"])) == (100, 0)
