import pytest

from yakugo.formats.contents import Wanted
from yakugo.formats.term_files import fit_terms, format_term_lists, format_term_pairs, parse_terms
from yakugo.messages import InputError


def read(text, length, language="en"):
    return fit_terms(parse_terms(text, Wanted("terms", language), length)[0], length)


@pytest.mark.parametrize("end", ["", "\n", "\n\n", "\n\n\n \n"])
def test_every_blank_line_ends_a_list(end):
    assert read("a\nb\n\n\nc" + end, 3) == ([["a", "b"], [], ["c"]], None)


def test_quotes_and_brackets_are_part_of_a_term():
    lists = [['[sic] "Mode A"'], [], ["{x}"], []]
    assert read(format_term_lists(lists), 4).lists == lists


def test_too_few_lists_are_refused_with_the_rule():
    with pytest.raises(InputError, match=r"2 sentences, but the test set has 3.*Every blank line"):
        read("a\n\nb\n\n", 3)


def test_pairs_give_either_language():
    pairs = [[], [{"ja": "寺", "en": "temple"}]]
    assert read(format_term_pairs(pairs) + "\n", 2) == ([[], ["temple"]], pairs)
    assert read(format_term_pairs(pairs), 2, "ja").lists == [[], ["寺"]]


def test_a_blank_line_among_pairs_is_a_list_only_where_one_is_lacking():
    text = '[{"en": "a"}]\n\n[{"en": "b"}]\n[]\n'
    assert read(text, 4).lists == [["a"], [], ["b"], []]
    assert read(text, 3).lists == [["a"], ["b"], []]


def test_an_empty_term_is_left_out_with_a_warning():
    text = '[{"en": "a"}]\n[{"ja": "寺", "en": " "}, {"en": null}, {"en": "b"}]'
    terms, [warning] = parse_terms(text, Wanted("terms", "en"))
    assert terms.lists == [["a"], ["b"]]
    assert str(warning) == "Empty terms were left out: 2 (sentences 2)."


def test_pairs_are_cleaned_as_lines_are():
    assert read('[{"JA": "\\u304b\\u3099 ", "eng": "x", "count": 2}]', 1, "ja").lists == [["が"]]


@pytest.mark.parametrize("terms", ['"terms": {"寺": "temple"}', '"proper": {"寺": ["temple"]}'])
def test_wmt25_terms(terms):
    assert read(f'{{"ja": "寺だ", {terms}}}', 1) == ([["temple"]], [[{"ja": "寺", "en": "temple"}]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[]\n[{"en": "a"', "Line 2 is not valid JSON"),
        ('[]\n["a"]', "Line 2 is not a list of term pairs"),
        ('[]\n[{"ja": "寺"}]', "sentence 2 has no term in “en”"),
        ('[]\n[{"en": "\\ud800"}]', "surrogate"),
        ("[]\n" + "[" * 100_000, "Line 2 is not valid JSON"),
        ("a\rb\r\rc\r", "end in CR alone"),
        ("a\n\nb\rc\n", "Line 3 has a CR alone"),
        ("[]\r[]\r", "end in CR alone"),
        ("寺\ttemple\n\n塔\ttower\n", "tabs, as a glossary has"),
        ('{"ja": "寺"}', "Line 1 has no terms"),
        ('{"terms": {"寺": ["temple", 3]}}', "is not text"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, 2)
