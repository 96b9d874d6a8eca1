"""A user who does anything, round after round, with the bundled model."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.baselines.search.test_guide import assert_kept
from yakugo_baselines import Translator
from yakugo_baselines.revising import Draft, words
from yakugo_baselines.revising.reviser import Reviser

SOURCES = {"en": "この寺は室町時代に建てられた。", "ja": "This temple is known for its garden."}
PHRASES = {
    "en": ["the", "temple", "put up", ", and", "Ōmi (Zen)", "a a", ""],
    "ja": ["の", "寺", "建立された", "、また", "𠮷野", "ZEN", ""],
}
ROUNDS = 4


@cache
def reviser(language):
    return Reviser(Translator("ja-en" if language == "en" else "en-ja"))


def picked(draft):
    return [draft.text[start:end] for start, end in draft.picks]


def act(draft, data):
    """Bans are of the model's own words, which it would most like to write again."""
    spans = st.sampled_from(words(draft.text, draft.language))
    start, end = data.draw(spans)
    phrase, text = data.draw(st.sampled_from(PHRASES[draft.language])), draft.text
    action, *arguments = data.draw(
        st.sampled_from(
            [
                ("replace", start, end, phrase),
                ("cross_out", start, end),
                ("pin", start, max(end, data.draw(spans)[1])),
                ("unpin", start, end),
                ("type", text[:start] + phrase[:2]),
                ("edit", text[:start] + phrase + text[end:]),
            ]
        )
    )
    return getattr(draft, action)(*arguments)


@pytest.mark.parametrize("language", SOURCES)
@settings(max_examples=12)
@given(st.data())
def test_no_pick_is_lost_and_no_banned_word_returns(language, data):
    def revise(draft):
        return reviser(language).revise(SOURCES[language], draft).draft

    draft = revise(Draft(language))
    for _ in range(ROUNDS):
        before = act(draft, data)
        draft = revise(before)

        assert_kept(draft.text, before.constraints, language)
        assert (picked(draft), draft.banned) == (picked(before), before.banned)
