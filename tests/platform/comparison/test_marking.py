from itertools import compress

import pytest

from yakugo.terms import TermRule
from yakugo_platform.comparison.marking import as_html, changes


@pytest.mark.parametrize(
    ("a", "b", "language", "changed"),
    [
        ("It was built in 1397.", "It was rebuilt in 1397!", "en", ["built.", "rebuilt!"]),
        ("金閣寺を建てた", "銀閣寺を建てた", "ja", ["金", "銀"]),
        ("ข้าวดี", "ข่าวดี", "th", ["ข้", "ข่"]),
        ("किताब है", "कातिब है", "hi", ["किताब", "कातिब"]),
        ("", "two words", "en", ["", "two words"]),
    ],
)
def test_words_or_characters_are_compared(a, b, language, changed):
    flags = changes(a, b, language)
    assert ["".join(compress(a, flags[0])), "".join(compress(b, flags[1]))] == changed


def test_a_difference_may_lie_inside_a_term():
    line = "the Kamo River"
    changed = changes(line, "the Kamo stream", "en")[0]
    assert as_html(line, changed, ["kamo river"], TermRule("en")) == (
        'the <mark class="met">Kamo <span class="changed">River</span></mark>'
    )


def test_a_line_stays_text():
    line = "<b>&"
    html = as_html(line, changes(line, "<i>", "en")[0], ["<"], TermRule("en"))
    assert html.count("<b>") == 0 and "&amp;" in html and "&lt;" in html
