from random import Random

import pytest

from tests.baselines import toy
from yakugo.terms import TermRule
from yakugo_baselines.editing import Policy, repair

PARTS = ["a", "ab", "monk", "Temple", "寺", "鸚", "ＣＯ２", "İ", "Ä", "▁", "(", '"', " ", " ", "."]


def cases(seed, count=20):
    """Terms that nest, overlap and repeat, in characters that the vocabulary lacks."""
    random = Random(seed)

    def text(most):
        return "".join(random.choices(PARTS, k=random.randint(0, most))).strip()

    sources, drafts = ([text(8) for _ in range(count)] for _ in range(2))
    terms = [[text(3) or "a" for _ in range(random.randint(0, 4))] for _ in range(count)]
    return sources, drafts, terms


@pytest.mark.parametrize("policy", [Policy("draft", 2, sure_to_delete=0), Policy("terms", 2)])
@pytest.mark.parametrize("languages", [("ja", "en"), ("en", "ja")])
@pytest.mark.parametrize("seed", range(2))
def test_even_an_untrained_editor_meets_every_term_and_leaves_good_drafts(seed, languages, policy):
    rule, (sources, drafts, terms) = TermRule(languages[1]), cases(seed)
    outputs = repair(toy.untrained("editor", seed), sources, drafts, terms, languages, rule, policy)
    for draft, listed, output in zip(drafts, terms, outputs, strict=True):
        assert rule.missing(listed, output) == []
        assert "\n" not in output
        assert (output == draft) == (not rule.missing(listed, draft))


def test_a_batch_gives_what_one_at_a_time_gives():
    editor, columns = toy.untrained("editor"), cases(5)
    alone = [
        repair(editor, [source], [draft], [terms], toy.LANGUAGES)[0]
        for source, draft, terms in zip(*columns, strict=True)
    ]
    assert repair(editor, *columns, toy.LANGUAGES) == alone


def test_a_term_inside_another_is_not_put_in_twice():
    terms = [["Uji", "Uji Bridge", "Uji"]]
    (output,) = repair(toy.untrained("editor"), ["橋"], ["a monk"], terms, toy.LANGUAGES)
    assert output.count("Uji") == 1


def test_the_tasks_own_rule_decides_what_is_missing():
    editor, rule = toy.untrained("editor"), TermRule("en", case_sensitive=True)
    (output,) = repair(editor, ["寺"], ["a temple"], [["Temple"]], toy.LANGUAGES, rule)
    assert "Temple" in output
