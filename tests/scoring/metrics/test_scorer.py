import csv
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF

import yakugo
from tests.scoring.metrics.oracle import with_none_for_missing
from yakugo.messages import InputError
from yakugo.metrics.block import BLOCK_SENTENCES
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.scorer import Scorer
from yakugo.terms import TermRule

WORDS = ["a", "A", "b", "ab", "1", ".", ",", "-", " ", " ", "寺", "です", "&amp;", "😀", "\u3000"]
LINE = st.lists(st.sampled_from(WORDS), max_size=14).map("".join)


@st.composite
def corpora(draw):
    count = draw(st.integers(1, 4))
    lines = st.lists(LINE, min_size=count, max_size=count)
    terms = st.lists(st.sampled_from(["a", "b", "寺", "a b"]), max_size=2)
    return (
        draw(lines),
        draw(st.lists(lines, min_size=1, max_size=3)),
        [draw(terms) for _ in range(count)],
    )


def assert_equals_sacrebleu(lines, references, terms, tokenize):
    scores = Scorer(references, terms, "en", tokenize=tokenize).statistics(lines).scores()
    kept = [
        line if all(term in line.lower() for term in listed) else ""
        for line, listed in zip(lines, terms, strict=True)
    ]
    references = with_none_for_missing(references)
    bleu = BLEU(tokenize=tokenize, references=references, force=True)
    exact = bleu.corpus_score(kept, None)
    assert [
        scores[key] for key in ("exact_bleu", "brevity_penalty", "bleu", "chrf")
    ] == pytest.approx(
        [
            exact.score,
            exact.bp,
            bleu.corpus_score(lines, None).score,
            CHRF().corpus_score(lines, references).score,
        ],
        abs=1e-9,
    )


@settings(max_examples=200)
@given(corpora(), st.sampled_from(["13a", "ja-mecab", "ko-mecab", "zh", "char", "intl", "none"]))
def test_scores_equal_sacrebleus(corpus, tokenize):
    assert_equals_sacrebleu(*corpus, tokenize)


@pytest.mark.parametrize(
    ("sentences", "length", "alphabet"),
    [(2 * BLOCK_SENTENCES + 1, 9, 3), (BLOCK_SENTENCES, 4, 2000), (2, 3000, 2000), (1, 1400, 2000)],
    ids=["several blocks", "many kanji", "keys past 64 bits", "keys of 62 bits"],
)
def test_scores_equal_sacrebleus_at_any_size(sentences, length, alphabet):
    draw = random.Random(0)
    kanji = [chr(0x4E00 + number) for number in range(alphabet)]
    reference = ["".join(draw.choices(kanji, k=length)) for _ in range(sentences)]
    lines = ["".join(c for c in line if draw.random() < 0.9) for line in reference]
    assert_equals_sacrebleu(lines, [reference], [[line[0]] for line in reference], "char")


@pytest.mark.parametrize(("track", "count"), [("en-ja", 15), ("ja-en", 16)])
def test_wmt21_systems_through_the_library(data, track, count):
    folder = data / "wmt21" / track
    rows = list(csv.DictReader((folder / "expected.csv").read_text().splitlines()))
    assert len(rows) == count
    characters = track == "en-ja"
    paths = [folder / "systems" / f"{row['name']}.txt" for row in rows[::5]]
    files = (folder / "reference.txt", folder / "terms.dic")
    report = yakugo.score(paths, *files, track[3:], tokenize="char" if characters else None)
    expected = [float(row["bleu_char" if characters else "bleu"]) for row in rows[::5]]
    assert [s.scores["bleu"] for s in report.systems] == pytest.approx(expected, abs=1e-6)


def test_exact_match_counts_sentences_and_recall_counts_listed_terms():
    scorer = Scorer([["a b", "c", "d"]], [["a", "a", "b"], [], ["d"]], "en")
    statistics = scorer.statistics(["a", "", "d"])
    assert statistics.passed.tolist() == [False, True, True]
    assert statistics.score("exact_match") == pytest.approx(200 / 3)
    assert statistics.score("term_recall") == 75


def test_blanking_can_raise_the_score_of_an_output_that_is_too_long():
    good = "one two three four five six"
    scores = Scorer([[good, "x"]], [[], ["x"]], "en").statistics([good, "y " * 30]).scores()
    assert scores["exact_bleu"] > scores["bleu"]


def test_revising_some_lines_equals_scoring_again():
    scorer = Scorer([["a b c d", "e f g h", "i j k l"]], [["a"], ["f"], ["k"]], "en")
    revised = scorer.revised(scorer.statistics(["a b", "e", "i"]), {2: "i j k l", 0: "b"})
    assert revised.to_bytes() == scorer.statistics(["b", "e", "i j k l"]).to_bytes()


def test_whatever_changes_a_score_changes_the_signature():
    scorers = [
        Scorer([["a"]], [["a"]], "en"),
        Scorer([["b"]], [["a"]], "en"),
        Scorer([["a"]], [["b"]], "en"),
        Scorer([["a"], ["b"]], [["a"]], "en"),
        Scorer([["a"]], [["a"]], "en", tokenize="char"),
        Scorer([["a"]], [["a"]], "en", rule=TermRule("en", case_sensitive=True)),
        Scorer([["a"]], [["a"]], "en", rule=TermRule("en", whole_words=True)),
    ]
    assert len({scorer.signature for scorer in scorers}) == len(scorers)
    assert Scorer([("a",)], [("a",)], "de").signature == scorers[0].signature


def test_lengths_that_differ_are_refused():
    with pytest.raises(InputError, match="2 sentences, but the test set has 1"):
        Scorer([["a"]], [[]], "en").statistics(["a", "b"])


@pytest.mark.parametrize("missing", ["", " ", None])
def test_a_missing_reference_counts_for_no_metric(missing):
    first, second = ["a b c d e", "f g h i j k"], ["a b x d e", missing]
    lines, terms = ["a b x d", "g f h i"], [["b"], ["k"]]
    keys = [key for key in METRICS if not METRICS[key].is_batched]
    both = Scorer([second, first], terms, "en", metrics=keys).statistics(lines)
    alone = Scorer([first], terms, "en", metrics=keys).statistics(lines)
    assert all((both.rows(key)[1] == alone.rows(key)[1]).all() for key in keys)


@pytest.mark.parametrize(
    ("references", "terms", "lines", "cause"),
    [
        (["a b", "c d"], [[], []], ["a", "b"], "list of lines for each reference"),
        ({"a b": 1}, [[]], ["a"], "list of lines for each reference"),
        ([["a", float("nan")]], [[], []], ["a", "b"], "list of lines for each reference"),
        ([["a b"]], ["a b"], ["a"], "list of terms for each sentence"),
        ([["a b"]], [{"ja": "a"}], ["a"], "list of terms for each sentence"),
        ([["a"], ["b"]], [[], []], ["a", "b"], "2 lists of terms, but each reference has 1"),
        ([["a b"]], [[]], {"a b": 1}, "one string for each sentence"),
        ([["a b"]], [[]], "a", "one string for each sentence"),
        ([["a b"]], [[]], [["a", "b"]], "one string for each sentence"),
    ],
)
def test_a_wrong_shape_is_refused_with_the_right_one(references, terms, lines, cause):
    with pytest.raises(InputError, match=cause):
        Scorer(references, terms, "en").statistics(lines)


@pytest.mark.parametrize("changed", [[3], [0, 200], range(100, 260)])
def test_revising_is_the_same_whether_or_not_it_reuses_a_block(changed):
    reference = [f"a b c {number} d" for number in range(300)]
    scorer = Scorer([reference], [["c"]] * 300, "en")
    before = scorer.statistics(["a b"] * 300)
    after = [reference[n] if n in changed else "a b" for n in range(300)]
    revised = scorer.revised(before, {n: reference[n] for n in changed})
    assert revised.to_bytes() == scorer.statistics(after).to_bytes()
