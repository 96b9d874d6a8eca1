import pytest
from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamMap

from yakugo import InputError, TermRule
from yakugo.terms import any_of, renderings, shown, term_from_json, term_to_json
from yakugo.terms.lemma_dictionary import Dictionaries

INFLECTED = [
    ("de", "rotes Haus", "Wir sehen die roten Häuser dort.", "roten Häuser"),
    ("de-AT", "Frage", "Zu den FRAGEN.", "FRAGE"),
    ("ru", "учётная запись", "Нет учётной записи.", "учётной записи"),
    ("en", "field mouse", "Two field mice ran.", "field mice"),
    ("cs", "datová schránka", "Do datové schránky.", "datové schránky"),
    ("pl", "wał napędowy", "Brak wału napędowego.", "wału napędowego"),
    ("es", "luz roja", "Hay luces rojas.", "luces rojas"),
    ("fr", "œil", "Ferme les yeux.", "yeux"),
    ("uk", "пам'ять", "Немає пам'яті.", "пам'яті"),
    ("hi", "लड़का", "दो लड़के आए।", "लड़के"),
    ("hr", "kuća", "U kući je.", "kući"),
]


@pytest.mark.parametrize(("language", "term", "line", "text"), INFLECTED)
def test_an_inflected_term_is_met_by_lemma(language, term, line, text):
    rule = TermRule(language, match="lemma")
    assert rule.meets(term, line)
    assert text in [line[start:end] for start, end in rule.spans(term, line)]
    assert TermRule(language).meets(term, line) == (term.lower() in line.lower())


@pytest.mark.parametrize("line", ["The field, mice", "mice field", "field of mice", ""])
def test_lemmas_must_stand_in_a_row(line):
    rule = TermRule("en", match="lemma")
    assert (rule.missing(["field mouse"], line), rule.spans("field mouse", line)) == (
        ["field mouse"],
        [],
    )


def test_whole_words_hold_for_lemmas_too():
    assert TermRule("en", match="lemma").spans("mice", "A mousetrap.") == [(2, 11)]
    whole = TermRule("en", whole_words=True, match="lemma")
    assert not whole.meets("mice", "A mousetrap.")
    assert whole.spans("mice", "mouse, a mouse") == [(0, 5), (9, 14)]


def test_the_signature_names_the_lemmatiser_and_is_unchanged_without_one():
    assert TermRule("de").signature == "terms:substring|termcase:lc"
    assert "|match:lemma-simplemma-2." in TermRule("de", match="lemma").signature


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("ja", False, False, "lemma"), "no lemmas for the language “ja”"),
        (("de", True, False, "lemma"), "cannot keep case"),
        (("de", False, False, "stem"), "literal or lemma"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        TermRule(*arguments)


def test_any_alternative_meets_a_term():
    term = any_of(["main hall", " ", "Kondo", "main hall"])
    assert (renderings(term), shown(term)) == (["main hall", "Kondo"], "main hall / Kondo")
    assert term_from_json(term_to_json(term)) == term
    assert term_to_json("a | b") == "a | b"
    assert TermRule("en").missing([term, "gate ||| door"], "The kondo.") == ["gate ||| door"]
    assert TermRule("en").spans(term, "Kondo, or main hall") == [(0, 5), (10, 19)]
    assert TermRule("en", match="lemma").meets("rat ||| mouse", "Mice!")


@pytest.mark.parametrize("code", ["en", "ms", "ka"])
def test_a_dictionary_read_in_parts_equals_simplemmas_own(code):
    """English has a word too long for that, and Georgian letters of three bytes."""
    ours, theirs = Dictionaries().get_dictionary(code), StreamMap(code)
    words = list(theirs)[:: len(theirs) // 2000]
    for word in [*words, *(word + "q" for word in words), "!", "\uffff"]:
        assert ours.get(word) == theirs.get(word)
    assert len(ours) == len(theirs)
