import pytest

from yakugo.terms import TermRule
from yakugo_baselines.finishing import append_missing, restore_case


def test_missing_terms_are_pasted_once_and_spaced_as_the_language_is():
    assert append_missing("A nun.", ["Zen", "Zen monk", "nun"], TermRule("en")) == "A nun. Zen monk"
    assert append_missing("寺。", ["京都", "寺"], TermRule("ja")) == "寺。京都"


@pytest.mark.parametrize(
    ("output", "term", "expected"),
    [
        ("It was Ieyasu Tokugawa.", "Ieyasu TOKUGAWA", "It was Ieyasu TOKUGAWA."),
        ("He met The Uesugi Family.", "the Uesugi family", "He met the Uesugi family."),
        ("The Uesugi Family fled.", "the Uesugi family", "The Uesugi family fled."),
        ('He said: "Tea is ready."', "tea", 'He said: "Tea is ready."'),
        ("im Fernsehinterview", "Interview", "im Fernsehinterview"),
        ("zen, and Zen", "Zen", "zen, and Zen"),
        ("No such word.", "Zen", "No such word."),
    ],
)
def test_a_term_gets_its_listed_case(output, term, expected):
    assert restore_case(output, [term], TermRule("en")) == expected
