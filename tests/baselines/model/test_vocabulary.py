import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.baselines import toy
from yakugo.messages import InputError
from yakugo_baselines.model.vocabulary import UNKNOWN, Vocabulary, split_around


@given(st.text())
@example("ＣＯ２と鸚鵡")
@example("a▁b  c\t")
@example("<sep></s><2ja><0x41>")
def test_pieces_spell_any_text_exactly(text):
    vocabulary = toy.vocabulary()
    spelling = [vocabulary.piece_bytes[piece] for piece in vocabulary.encode(text)]
    assert b"".join(spelling) == text.encode()
    assert all(spelling)


def test_each_language_has_its_own_start():
    vocabulary = toy.vocabulary()
    assert len({vocabulary.start("ja"), vocabulary.start("en"), UNKNOWN}) == 3


def test_a_vocabulary_too_small_for_the_characters_is_refused():
    with pytest.raises(InputError, match="Cannot learn 20 pieces"):
        Vocabulary.learn(["一二三四五六七八九十"], toy.LANGUAGES, 20)


@pytest.mark.parametrize(
    ("text", "language", "spans", "parts"),
    [
        ("Nara (Uji) now", "en", [(6, 9), (0, 4)], ["", " Nara", " (", "Uji", ") now"]),
        ("a b c d", "en", [(0, 5), (2, 3), (4, 7)], ["", " a b c d", ""]),
        ("奈良 宇治", "ja", [(3, 5)], ["奈良 ", "宇治", ""]),
        ("", "en", [], [""]),
    ],
)
def test_splitting_around_terms(text, language, spans, parts):
    assert split_around(text, language, spans) == parts
