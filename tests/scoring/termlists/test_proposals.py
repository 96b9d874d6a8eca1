import json
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from yakugo.formats.files import read_lines
from yakugo.messages import InputError
from yakugo.termlists.glossary import Glossary
from yakugo.termlists.pairs import AlignedTerm, overlap
from yakugo.termlists.proposals import most_confident, propose

JA_EN = ("ja", "en")
SOURCE, REFERENCE = "燃料電池が橋脚を照らす。", "The pier is lit by a fuel cell."
TRAINING = [
    ("燃料電池は高い。", "A fuel cell is costly."),
    ("燃料電池を作る。", "We make a fuel cell."),
    ("これは燃料電池だ。", "This is a fuel cell."),
    ("橋脚が倒れた。", "The pier fell."),
    ("橋脚は太い。", "The pier is thick."),
    ("これは橋脚だ。", "This is a pier."),
]


def texts(terms):
    return {(term.source, term.target) for term in terms}


def assert_well_formed(lists, sources, references):
    for terms, source, reference in zip(lists, sources, references, strict=True):
        for term in terms:
            assert source[slice(*term.source_span)] == term.source == term.source.strip() != ""
            assert reference[slice(*term.target_span)] == term.target == term.target.strip() != ""
            assert 0 < term.confidence <= 1
        for a, b in combinations(terms, 2):
            assert a.source_span[1] <= b.source_span[0]
            assert not overlap(a.target_span, b.target_span)


@pytest.mark.parametrize(
    ("languages", "source", "reference", "pair"),
    [
        (JA_EN, "午後に徳川家康と会った。", "I met Ieyasu Tokugawa at noon.", "Ieyasu Tokugawa"),
        (JA_EN, "トランジスタの寿命は長い。", "Life is long for a transistor.", "transistor"),
        (("zh", "en"), "他在上海买了汽车。", "He bought a car in Shanghai.", "Shanghai"),
        (("ja", "zh"), "図書館で猫を見た。", "我看见猫在图书馆。", "图书馆"),
    ],
)
def test_spelling_alone_pairs_names_loanwords_and_shared_characters(
    languages, source, reference, pair
):
    [terms] = propose([source], [reference], languages)
    best = max(terms, key=lambda term: term.confidence)
    assert best.target == pair
    assert best.source in ("徳川家康", "トランジスタ", "上海", "図書館")


def test_training_text_pairs_words_that_sound_nothing_alike():
    [terms] = propose([SOURCE], [REFERENCE], JA_EN, training=iter(TRAINING))
    assert texts(terms) >= {("燃料電池", "fuel cell"), ("橋脚", "pier")}


def test_both_directions_give_the_same_pairs():
    [forward] = propose([SOURCE], [REFERENCE], JA_EN, training=TRAINING)
    [back] = propose([REFERENCE], [SOURCE], ("en", "ja"), training=[p[::-1] for p in TRAINING])
    assert {term.flipped() for term in back} == set(forward)


def test_a_glossary_entry_is_certain_and_other_terms_fit_around_it():
    glossary = Glossary([("電池", "cell")], JA_EN)
    [terms] = propose([SOURCE], [REFERENCE], JA_EN, training=TRAINING, glossary=glossary)
    assert texts(term for term in terms if term.confidence == 1) == {("電池", "cell")}
    assert ("橋脚", "pier") in texts(terms)


def test_progress_rises_to_one():
    shares = []
    propose(
        [SOURCE],
        [REFERENCE],
        JA_EN,
        training=TRAINING,
        progress=lambda done, total: shares.append(done / total),
    )
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1


def test_lists_average_at_most_six_by_losing_their_least_confident_pairs():
    many = [AlignedTerm("a", "b", (i, i + 1), (i, i + 1), 1 - i / 100) for i in range(20)]
    assert most_confident([many, []]) == [many[:12], []]


def test_sources_and_references_must_be_as_many():
    with pytest.raises(InputError, match="1 source sentences but 0 references"):
        propose([SOURCE], [], JA_EN)


PIECES = [
    "京都",
    "の",
    "Kyoto",
    "-",
    " ",
    "\u3000",
    "\0",
    "\u2028",
    "İ",
    "ＣＯ２",
    "𠮷",
    "EOS",
    "'s",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=40)
@given(st.lists(st.tuples(TEXT, TEXT), max_size=3), st.permutations(["ja", "en", "zh", "de"]))
@example([("北海道大学、" * 220, "Hokkaido University, " * 220)], JA_EN)
def test_every_proposal_is_a_literal_span_of_any_text(pairs, languages):
    sources, references = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    lists = propose(sources, references, tuple(languages[:2]), training=pairs)
    assert_well_formed(lists, sources, references)


def test_real_terms_are_recovered_without_training_text(data):
    sources, references, answers = (
        read_lines(data / "kyoto/dev/ja-en" / name)[:150]
        for name in ("source.txt", "reference.txt", "term-pairs.jsonl")
    )
    lists = propose(sources, references, JA_EN)
    assert_well_formed(lists, sources, references)
    exact = [
        (pair["ja"], pair["en"]) in texts(terms)
        for terms, line in zip(lists, answers, strict=True)
        for pair in json.loads(line)
    ]
    assert sum(exact) / len(exact) > 0.4
