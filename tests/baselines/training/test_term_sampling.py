from collections import Counter
from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.baselines import toy
from yakugo.termlists.pairs import overlap
from yakugo.terms import TermRule
from yakugo_baselines.training.term_sampling import as_listed, draw_spans


def drawn(reference, language, given=()):
    for seed in range(200):
        spans = draw_spans(reference, language, toy.vocabulary(), Random(seed), given)
        yield [reference[start:end] for start, end in spans]


@given(st.text("abc寺をカ ,.(-", max_size=40), st.sampled_from(["ja", "en"]), st.integers(0, 99))
def test_terms_are_whole_words_of_the_reference_and_never_overlap(reference, language, seed):
    rule, random = TermRule(language), Random(seed)
    spans = draw_spans(reference, language, toy.vocabulary(), random, ())
    assert not any(overlap(*two) for two in combinations(spans, 2))
    for span in spans:
        term = as_listed(reference, span, random)
        assert term == term.strip(" ,.(") != ""
        assert rule.meets(term, reference)
        assert rule.stands_alone(reference, *span)


def test_rare_words_are_preferred():
    counts = Counter(term for terms in drawn("The monk saw a Byodoin.", "en") for term in terms)
    assert counts.most_common(1)[0][0] == "Byodoin"


def test_japanese_terms_end_where_the_script_changes():
    counts = Counter(term for terms in drawn("僧は平等院を見た。", "ja") for term in terms)
    assert counts.most_common(1)[0][0] == "平等院"


def test_glossary_terms_always_come_and_in_any_order():
    lists = list(drawn("The monk saw a temple.", "en", [(4, 8), (15, 21)]))
    assert {terms.index("monk") < terms.index("temple") for terms in lists} == {True, False}
