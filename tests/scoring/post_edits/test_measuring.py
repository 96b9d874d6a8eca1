import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, TER

import yakugo
from yakugo.formats.files import read_lines
from yakugo.messages import InputError
from yakugo.metrics.edits import count_edits
from yakugo.metrics.levenshtein import Table, band_along
from yakugo.post_edits.changes import bad_places, changes, word_places
from yakugo.post_edits.measuring import MOST_WORDS, PostEdit, post_edit, tokenizer_for


def oracle(output, edited, language):
    """sacreBLEU's tokeniser for the language, and its TER."""
    split = BLEU(trg_lang=language).tokenizer
    return min(TER().sentence_score(split(output), [split(edited)]).score / 100, 1)


def damaged(line, chance):
    """With a stretch moved, one lost and one said twice."""
    for again in (1, 0, 2):
        start = chance.randrange(len(line) + 1)
        end = start + chance.randint(1, 12)
        stretch, line = line[start:end], line[:start] + line[end:]
        at = min(max(start + chance.randint(-40, 40), 0), len(line))
        line = line[:at] + stretch * again + line[at:]
    return line


def test_mlqes_published_rates_and_tags(data):
    folder = data / "mlqe/post-edits-en-de"
    result = yakugo.hter(folder / "output.txt", folder / "edited.txt", "de", tokenize="none")
    assert [f"{s.hter:.6f}" for s in result.sentences] == read_lines(folder / "hter.txt")
    assert [" ".join(s.all_tags) for s in result.sentences] == read_lines(folder / "tags.txt")
    assert result.warnings == []


@pytest.mark.parametrize(
    ("output", "edited", "hter", "tags"),
    [
        ("a b c", "a b c", 0, "OK OK OK OK OK OK OK"),
        ("A b", "a b", 0, "OK BAD OK OK OK"),
        ("c a b", "a b c", 1 / 3, "OK BAD OK OK OK OK BAD"),
        ("a a", "a", 1, "OK BAD OK OK OK"),
        ("a", "x y", 1, "BAD BAD OK"),
        ("x y z", "a b", 1, "OK BAD OK BAD OK BAD OK"),
        ("", "a b", 1, "BAD"),
        ("a", "", 1, "OK BAD OK"),
        ("", "", 0, "OK"),
    ],
)
def test_case_shifts_the_cap_ties_and_empty_lines(output, edited, hter, tags):
    edit = post_edit(output, edited, "de", "none")
    assert (edit.hter, " ".join(edit.all_tags)) == (hter, tags)


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("ja", "金閣寺は、足利義満が1397年に建てた別荘をもとにした禅寺で、池に映る姿で知られる。"),
        ("zh", "金阁寺是足利义满在1397年修建的别墅，后来改为禅寺，以池中的倒影闻名。"),
        ("ru", "Золотой павильон, построенный в 1397 году, стал храмом дзен. Он стоит у пруда!"),
    ],
)
def test_other_languages_equal_sacrebleus_ter(language, line):
    chance = random.Random(0)
    for edited in [line] * 12 + [line * 3]:
        output = damaged(edited, chance)
        expected = oracle(output, edited, language)
        assert post_edit(output, edited, language).hter == pytest.approx(expected)


def test_tags_follow_a_path_that_ters_band_would_miss():
    words = [f"w{number}" for number in range(600)]
    edit = post_edit(" ".join(words[:500]), " ".join(words[100:]), "en")
    assert edit.tags == ["BAD"] * 100 + ["OK"] * 400
    assert edit.gaps == ["OK"] * 500 + ["BAD"]
    assert edit.edits == 200


@pytest.mark.parametrize("lost", [slice(0, 80), slice(90, 190), slice(160, 300)])
def test_a_long_stretch_costs_its_words_and_phrases_beside_it_still_shift(lost):
    whole = [f"w{number}" for number in range(300)]
    part = whole.copy()
    del part[lost]
    for start in (5, len(part) - 20):
        part[start : start + 12] = part[start + 4 : start + 12] + part[start : start + 4]
    expected = len(whole) - len(part) + 2
    assert PostEdit(part, whole).edits == PostEdit(whole, part).edits == expected
    assert count_edits(part, whole) > expected


@given(*[st.lists(st.sampled_from("abcd"), max_size=14)] * 2, st.integers(1, 3))
def test_a_band_along_the_best_alignment_holds_it(words, edited, width):
    whole = Table(words, edited)
    along = Table(words, edited, band_along(whole.trace(), width))
    assert (along.distance, along.trace()) == (whole.distance, whole.trace())


def test_only_a_post_edit_can_be_too_long():
    assert post_edit("so on " * MOST_WORDS, "and so on", "en").hter == 1
    with pytest.raises(InputError, match="more words than the limit"):
        post_edit("so", "so on " * MOST_WORDS, "en")


PARTS = st.sampled_from(["a", "A", " ", "  ", "寺", "です", ",", "1.5", "&amp;", '"', "<skipped>"])
TEXT = st.lists(PARTS, max_size=10).map(lambda parts: "".join(parts).strip())


@given(TEXT, TEXT, st.sampled_from(["en", "ja", "zh"]))
def test_the_changes_spell_both_texts(output, edited, language):
    pieces = changes(output, edited, post_edit(output, edited, language))
    assert "".join(text for text, fate in pieces if fate != "added") == output
    assert "".join(text for text, fate in pieces if fate != "removed") == edited


def test_changes_are_whole_words_in_the_texts_own_spacing():
    output, edited = "R&amp;D was very costly, sadly.", "R&amp;D is costly, Sadly."
    edit = post_edit(output, edited, "en")
    assert [piece for piece in changes(output, edited, edit) if piece[1] != "kept"] == [
        ("was very", "removed"),
        ("is", "added"),
        ("sadly", "removed"),
        ("Sadly", "added"),
    ]
    assert [output[a:b] for a, b in bad_places(output, edit)] == ["was", "very", "sadly"]
    japanese = "猫が走る。", "犬が走らない。"
    assert changes(*japanese, post_edit(*japanese, "ja"))[:3] == [
        ("猫", "removed"),
        ("犬", "added"),
        ("が", "kept"),
    ]


@pytest.mark.parametrize("odd", ["&lt;", "&amp;lt;", "&amp;quot;", "<skipped>"])
def test_words_keep_their_places_after_what_the_tokeniser_rewrites(odd):
    text = f"a {odd} s < b"
    [words] = tokenizer_for("en", None)([text])
    places = word_places(text, words)

    assert [text[start:end] for start, end in places[-3:]] == ["s", "<", "b"]
    assert places[-3][0] == len(text) - 5
