from itertools import groupby

import pytest

from tests.baselines import toy
from yakugo_baselines.model.inputs import TERM_POSITION, TERM_SEGMENTS, Mode, Tag, encoder_input


def tagged(source, languages, mode, pairs):
    built = encoder_input(toy.vocabulary(), source, languages, mode, pairs=pairs)
    runs = groupby(zip(built.tags, built.pieces, strict=True), key=lambda entry: entry[0])
    return [(tag, toy.vocabulary().decode(piece for _, piece in run)) for tag, run in runs]


def test_each_leca_term_has_a_segment_and_restarts_its_positions():
    vocabulary, terms = toy.vocabulary(), ["stone garden", "monk", "stone garden"]
    built = encoder_input(vocabulary, "僧は庭園を見た。", toy.LANGUAGES, Mode.leca, terms)
    ends = built.term_ends()
    assert [built.pieces[first : last + 1] for first, last in ends] == [
        vocabulary.encode(" stone garden"),
        vocabulary.encode(" monk"),
    ]
    assert [built.segments[first] for first, _ in ends] == [1, 2]
    assert [built.positions[first - 1] for first, _ in ends] == [TERM_POSITION] * 2


def test_leca_without_terms_reads_what_plain_reads():
    plain, leca = (
        encoder_input(toy.vocabulary(), "僧", toy.LANGUAGES, mode)
        for mode in (Mode.plain, Mode.leca)
    )
    assert plain == leca


def test_any_number_of_terms_fits_the_segments():
    terms = [f"term {number}" for number in range(50)]
    built = encoder_input(toy.vocabulary(), "僧", toy.LANGUAGES, Mode.leca, terms)
    assert len(built.term_ends()) == 50
    assert max(built.segments) == TERM_SEGMENTS


@pytest.mark.parametrize(
    ("mode", "kept"), [(Mode.inline_append, [(Tag.source_term, "寺")]), (Mode.inline_replace, [])]
)
def test_an_inline_term_follows_or_replaces_its_source_term(mode, kept):
    assert tagged("僧は寺を見た。", ("ja", "en"), mode, [{"ja": "寺", "en": "shrine"}]) == [
        (Tag.text, "僧は"),
        *kept,
        (Tag.target_term, "shrine"),
        (Tag.text, "を見た。"),
    ]


def test_inline_terms_take_whole_words_in_any_case_and_the_longest_first():
    pairs = [{"en": "art", "ja": "芸"}, {"en": "art school", "ja": "画塾"}]
    assert tagged("Start Art School for art.", ("en", "ja"), Mode.inline_replace, pairs) == [
        (Tag.text, "Start"),
        (Tag.target_term, "画塾"),
        (Tag.text, "for"),
        (Tag.target_term, "芸"),
        (Tag.text, "."),
    ]


def test_an_inline_term_that_the_source_lacks_changes_nothing():
    pairs = [{"ja": "城", "en": "castle"}]
    assert tagged("寺を見た。", ("ja", "en"), Mode.inline_append, pairs) == [
        (Tag.text, "寺を見た。")
    ]
