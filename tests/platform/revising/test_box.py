from functools import reduce

import pytest

from yakugo_baselines.revising import Draft
from yakugo_platform.revising.box import edited, up_to_caret

MINE = "It was put up long ago."


def fixed_in(draft):
    return draft.constraints.prefix, draft.constraints.picks


@pytest.mark.parametrize(
    ("first", "texts", "prefix", "picks"),
    [
        ("", [MINE, "That was put up long ago."], "That was put up long ago.", []),
        ("", ["It was", "It was put u"], "It was put u", []),
        ("A hall was built.", ["Lo was built."], "Lo ", []),
        ("A hall was built.", ["A gate was built."], "", ["gate"]),
    ],
    ids=["first word", "in bursts", "a finished word", "in the middle"],
)
def test_what_was_typed_stays_fixed_through_later_edits(first, texts, prefix, picks):
    assert fixed_in(reduce(edited, texts, Draft("en", first))) == (prefix, picks)


def test_a_completion_in_the_middle_keeps_what_was_typed_after_the_caret():
    draft = reduce(edited, [MINE, "It was bui long ago."], Draft("en"))

    assert fixed_in(up_to_caret(draft, "It was bui")) == ("It was bui", ["long ago."])
