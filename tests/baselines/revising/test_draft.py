import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yakugo.messages import InputError
from yakugo_baselines.constraints import Phrase, in_order
from yakugo_baselines.revising import Change, Correction, Draft, changes, offers, words

TEXT = "The monk built the old temple in Nara."


def at(draft, phrase):
    start = draft.text.rindex(phrase)
    return start, start + len(phrase)


def fixed_in(draft):
    return draft.constraints.prefix, draft.constraints.picks, draft.constraints.banned


def replaced(*steps, text=TEXT, language="en"):
    draft = Draft(language, text)
    for old, new in steps:
        draft = draft.replace(*at(draft, old), new)
    return draft


@pytest.mark.parametrize(
    ("steps", "picks"),
    [
        ([("temple", "hall"), ("monk", "priest")], ["priest", "hall"]),
        ([("lt", "lds")], ["builds"]),
        ([("old temple", "great hall"), ("hall in", "gate near")], ["great gate near"]),
        ([("old temple", "very great hall"), ("great", "tall")], ["very tall hall"]),
        ([("old", "new"), ("the new temple", "it")], ["it"]),
        ([("old", "new"), ("temple", "hall")], ["new hall"]),
        ([("monk", "Nara"), ("temple", "Nara")], ["Nara", "Nara"]),
        ([("old", "")], ["the temple"]),
        ([("temple", "cafe\u0301\nbar ")], ["café bar"]),
    ],
    ids=["order", "word", "overlap", "inside", "over", "beside", "twice", "deleted", "cleaned"],
)
def test_what_replacing_picks(steps, picks):
    assert replaced(*steps).constraints.picks == picks


def test_a_phrase_put_in_is_spaced_only_where_words_are():
    assert Draft("en", "A hall.").replace(2, 2, "new").text == "A new hall."
    assert Draft("ja", "寺がある").replace(1, 1, "院").constraints.picks == ["院"]


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        (",", "and", "Kyoto and Nara (old) or 5"),
        ("(", "of", "Kyoto, Nara of old) or 5"),
        ("or", ", and", "Kyoto, Nara (old), and 5"),
        ("5", ".5", "Kyoto, Nara (old) or .5"),
    ],
)
def test_a_word_in_place_of_a_mark_is_spaced_and_a_mark_in_place_of_a_word_is_not(old, new, text):
    assert replaced((old, new), text="Kyoto, Nara (old) or 5").text == text


def test_crossing_out_beats_an_earlier_pick_or_typing():
    picked, typed = replaced(("old", "very big new")), Draft("en", TEXT).type("The monk built")

    assert fixed_in(picked.cross_out(*at(picked, "big"))) == ("", ["very", "new"], ("big",))
    crossed = typed.cross_out(*at(typed, "onk"))
    assert fixed_in(crossed) == ("The ", ["built"], ("monk",))
    assert crossed.text == "The built the old temple in Nara."
    assert crossed.ban("MONK").allow("Monk").banned == ()


@pytest.mark.parametrize(
    ("prefix", "picks"),
    [
        ("A pri", ["great hall"]),
        ("The monk built the gre", ["great hall"]),
        ("The monk built the great new ", ["hall"]),
        ("A great hall was", []),
    ],
)
def test_typing_keeps_the_picks_that_it_has_not_written(prefix, picks):
    typed = replaced(("old temple", "great hall")).type(prefix)

    assert fixed_in(typed) == (prefix, picks, ())


def test_a_word_that_was_written_by_hand_can_be_completed():
    assert Draft("en").edit("This tem").type("This tem").constraints.picks == []


def test_the_same_word_in_the_prefix_does_not_stand_in_for_a_pick():
    draft = Draft("en", "Nara is near Nara").type("Nara is").pin(13, 17)

    assert draft.constraints.picks == ["Nara", "Nara"]
    assert draft.revised("Nara is in old Nara.").picks == ((15, 19),)


def test_what_is_changed_by_hand_is_picked():
    edited = replaced(("monk", "priest")).edit("The priest built the temple in Kyoto.")

    assert edited.constraints.picks == ["priest", "the temple", "Kyoto"]


def test_of_two_places_a_pick_takes_the_one_like_its_old():
    draft = Draft("en", "He saw the gate of the hall").pin(19, 22)

    assert draft.revised("So he saw the door of the hall").picks == ((22, 25),)


PHRASES = st.text("ab Aé\u0301,寺の\n", max_size=5)


@pytest.mark.parametrize("language", ["en", "ja"])
@settings(max_examples=40)
@given(st.data())
def test_any_actions_leave_a_draft_that_keeps_to_itself(language, data):
    draft = Draft(language, "a b, ab 寺の A")
    for _ in range(5):
        span = sorted(data.draw(st.integers(0, len(draft.text))) for _ in "ab")
        phrase = data.draw(PHRASES)
        arguments = {
            "replace": (*span, phrase),
            "type": (draft.text[: span[0]] + phrase,),
            "edit": (draft.text[: span[0]] + phrase + draft.text[span[1] :],),
            **dict.fromkeys(["pin", "unpin", "cross_out"], span),
        }
        action = data.draw(st.sampled_from(list(arguments)))
        before, draft = draft, getattr(draft, action)(*arguments[action])

        fixed = draft.constraints
        picks = [Phrase(pick, language) for pick in fixed.picks]
        assert len(in_order(picks, draft.text)) == len(picks)
        assert Draft.from_json(json.loads(json.dumps(draft.to_json()))) == draft
        assert draft.revised(draft.text) == draft
        if action == "pin":
            assert all(any(a <= c and d <= b for a, b in draft.picks) for c, d in before.picks)


@pytest.mark.parametrize(
    "change", [{"picks": [[0, 99]]}, {"picks": [1]}, {"typed": -1}, {"banned": [""]}, {"text": 1}]
)
def test_a_damaged_draft_is_refused(change):
    with pytest.raises(InputError, match="Load the page again"):
        Draft.from_json(Draft("en", TEXT).to_json() | change)


def test_changes_are_by_words():
    new = "The priest built the temple in old Nara."

    assert changes(TEXT, new, "en") == [Change(4, 10, "monk"), Change(21, 21, "old"), (31, 34, "")]
    assert changes("古い寺院を建てた", "古い神社を建てた", "ja") == [Change(2, 4, "寺院")]
    assert words("절을 지었다.", "ko") == [(0, 2), (3, 6), (6, 7)]


def test_a_correction_is_offered_when_its_source_phrase_returns():
    hall, pagoda = Correction("本堂", "main hall", "temple"), Correction("塔", "pagoda", "tower")
    stored = [Correction("本堂", "hondo"), Correction("堂", "hall"), hall, pagoda]
    stored += [Correction("奈良", "Nara"), Correction("門", "gate")]
    draft = Draft("en", TEXT)

    found = offers(stored, "奈良の本堂と塔", draft, "ja")

    assert [(one.correction, one.span) for one in found] == [(hall, (23, 29)), (pagoda, None)]
    accepted = draft.accept(found[0]).accept(found[1])
    assert offers(stored, "奈良の本堂と塔", accepted, "ja") == []
    assert accepted.revised("A main hall and pagoda").constraints.picks == ["main hall", "pagoda"]
    assert offers([hall], "本堂", draft.ban("hall"), "ja") == []
    assert offers([hall], "本堂", draft.pin(23, 29), "ja")[0].span is None


def test_a_spaced_source_phrase_returns_only_as_whole_words():
    stored, draft = [Correction("art", "美術")], Draft("ja", "芸")

    assert [len(offers(stored, text, draft, "en")) for text in ("Art is", "A party")] == [1, 0]


def test_drafts_need_no_torch():
    code = "import sys, yakugo_baselines.revising; sys.exit('torch' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
