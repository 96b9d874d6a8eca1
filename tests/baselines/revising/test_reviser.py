"""With the bundled model."""

import pytest

from yakugo.messages import InputError
from yakugo_baselines import Translator
from yakugo_baselines.revising import Correction, Draft
from yakugo_baselines.revising.reviser import Reviser

SOURCE = "この寺は室町時代に建てられた。"


@pytest.fixture(scope="module")
def reviser():
    return Reviser(Translator("ja-en"))


@pytest.fixture(scope="module")
def first(reviser):
    return reviser.revise(SOURCE, Draft("en")).draft


def at(draft, phrase):
    start = draft.text.index(phrase)
    return start, start + len(phrase)


def test_a_pick_stays_and_a_crossed_out_word_goes(reviser, first):
    picked = first.replace(*at(first, "built"), "erected")

    revision = reviser.revise(SOURCE, picked.cross_out(*at(picked, "period")))

    text = revision.draft.text
    assert [text[start:end] for start, end in revision.draft.picks] == ["erected"]
    assert "period" not in text.lower()
    assert "Muromachi" in text
    assert revision.warnings == []


@pytest.mark.parametrize(
    ("typed", "completed"),
    [("This tem", "This temple was"), ("In the Murom", "In the Muromachi "), ("This ", "This tem")],
)
def test_typing_is_completed_in_mid_word(reviser, first, typed, completed):
    assert reviser.revise(SOURCE, first.type(typed)).draft.text.startswith(completed)


def test_a_draft_in_another_language_is_refused(reviser):
    with pytest.raises(InputError, match="not in en"):
        reviser.revise(SOURCE, Draft("ja"))


def test_a_long_pick_is_not_said_twice(reviser):
    pick = "This temple was put up in"

    text = reviser.revise(SOURCE, Draft("en").edit(pick)).draft.text

    assert text.count("This temple") == 1


def test_alternatives_fit_the_place_and_leave_out_what_is_banned(reviser, first):
    found = reviser.alternatives(SOURCE, first, *at(first, "built"))
    others = reviser.alternatives(SOURCE, first.ban(found[0]), *at(first, "built"), count=3)

    assert {"constructed", "established", "erected", "founded"} & set(found[:2])
    assert "built" not in found
    assert len(others) == 3
    assert found[0] not in others


def test_a_correction_knows_its_source_phrase(reviser, first):
    start, end = at(first, "Muromachi")

    correction = reviser.correction(SOURCE, first, start + 4, end, "mati")

    assert correction == Correction("室町", "Muromati", "Muromachi")
    assert reviser.correction(SOURCE, first, start, end, "") is None
