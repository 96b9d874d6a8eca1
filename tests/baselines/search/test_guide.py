"""A prefix, picks and bans: on made-up vocabularies, and in searches with random weights."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.baselines.random_models import own_model, save_hub_model, save_language_model
from yakugo.messages import InputError
from yakugo.terms import TermRule
from yakugo_baselines import Constraints, Translator
from yakugo_baselines.search.guide import Guide
from yakugo_baselines.search.spelling import Spelling

WORDS = {
    "en": ["the", "a", "temple", "Temple", "river", "old", "near Kyoto", "Ōmi", "(Zen)", "e"],
    "ja": ["寺", "神社", "川", "京都", "の", "に", "は", "古い寺", "𠮷", "社"],
}
PIECES = [b"", b"", *(bytes([byte]) for byte in range(256)), b" the", b" temple", b" tem", b"ple."]


def guide(language="en", terms=(), copies=False, **constraints):
    spelling = Spelling(PIECES, 0, 1, lambda text: [])
    return Guide(Constraints(**constraints), terms, TermRule(language), spelling, copies)


@cache
def translator(language, members=1):
    pair = "ja-en" if language == "en" else "en-ja"
    return Translator(pair, [own_model(seed) for seed in range(members)])


def pattern(phrase, language):
    edge = r"\b" * (language == "en")
    return edge * phrase[0].isalnum() + re.escape(phrase) + edge * phrase[-1].isalnum()


def assert_kept(output, fixed, language, terms=()):
    assert output.startswith(fixed.prefix)
    assert re.search(".*".join(pattern(pick, language) for pick in fixed.picks), output)
    assert not TermRule(language).missing(terms, output)
    for banned in fixed.banned:
        count = len(re.findall(ban := f"(?i){pattern(banned, language)}", output))
        assert count <= sum(len(re.findall(ban, t)) for t in (fixed.prefix, *fixed.picks, *terms))


@st.composite
def cases(draw, language):
    word = st.sampled_from(WORDS[language])
    typed = (" " * (language == "en")).join(draw(st.lists(word, max_size=3)))
    prefix = typed[: draw(st.integers(0, len(typed)))]
    picks, banned, terms = (draw(st.lists(word, max_size=most)) for most in (3, 3, 1))
    return Constraints(prefix, picks, banned), terms


@pytest.mark.parametrize("language", WORDS)
@settings(max_examples=4)
@given(st.data(), st.sampled_from(["dba", "leca+dba"]), st.sampled_from([1, 3]))
def test_nothing_fixed_is_lost_and_a_batch_equals_one_at_a_time(language, data, system, beam):
    batch = [*data.draw(st.lists(cases(language), min_size=3, max_size=3)), (Constraints(), [])]

    def translate(batch):
        constraints, terms = zip(*batch, strict=True)
        sources = ["川"] * len(batch)
        return translator(language).translate(
            sources, terms, system, constraints=constraints, beam=beam
        )

    outputs = translate(batch).outputs

    for output, (fixed, terms) in zip(outputs, batch, strict=True):
        assert_kept(output, fixed, language, terms)
    assert outputs == [translate([case]).outputs[0] for case in batch]


@pytest.mark.parametrize("language", WORDS)
def test_the_words_that_a_model_likes_best_stay_out(language):
    model, banned = translator(language), []
    for _ in range(3):
        fixed = Constraints(banned=banned)
        result = model.translate(["川"], constraints=[fixed], beam=2)
        assert_kept(result.outputs[0], fixed, language)
        assert result.warnings == []
        banned = [*banned, *re.findall(r"\w+" if language == "en" else r"\w", *result.outputs)[-2:]]
    assert len(set(banned)) >= 3


@pytest.mark.parametrize("kind", ["ensemble", "gbs", "t5", "bart", "llama"])
def test_any_model_keeps_them(kind, tmp_path):
    if kind in ("ensemble", "gbs"):
        model = translator("en", 1 + (kind == "ensemble"))
    else:
        save = save_language_model if kind == "llama" else save_hub_model
        model = Translator("ja-en", [save(kind, tmp_path)], exact=True)
    fixed = [Constraints("Ōmi riv", ["Nara", "Nara"], ["a"]), Constraints("old ", [], ["the"])]

    result = model.translate(
        ["川", "寺"], system="gbs" if kind == "gbs" else None, constraints=fixed, beam=2
    )

    assert result.warnings == []
    for output, one in zip(result.outputs, fixed, strict=True):
        assert_kept(output, one, "en")


@pytest.mark.parametrize(
    ("language", "banned", "text", "is_kept"),
    [
        ("en", "temple", "A TEMPLE.", False),
        ("en", "temple", "The old temple", False),
        ("en", "temple", "Temples, contempled", True),
        ("en", "old temple", "An Old  temple-gate", False),
        ("en", ",", "Kyoto, Nara", False),
        ("de", "Straße", "DIE STRASSE", False),
        ("el", "λόγος", "ΛΌΓΟΣ", False),
        ("fr", "été", "E\u0301te\u0301", False),
        ("hi", "कम", "कमी", True),
        ("ja", "寺", "清水寺の", False),
        ("ja", "nhk", "ＮとNHKの", False),
        ("zh", "寺", "寺庙", False),
    ],
)
def test_a_ban_is_on_words_in_any_case(language, banned, text, is_kept):
    assert guide(language, banned=[banned]).keeps(text) == is_kept


def test_a_byte_that_spells_nothing_hides_no_banned_word():
    assert guide(banned=["temple"]).judge(b" tem\x80ple is") is None


def test_a_banned_word_may_only_go_on_into_a_longer_one():
    banning = guide(banned=["art"])

    assert banning.judge(b" art").at_risk
    assert (banning.judge(b" artist").need, banning.judge(b" art ")) == (0, None)


@pytest.mark.parametrize(
    "holder", [{"prefix": "the gate"}, {"picks": ["the gate"]}, {"terms": ["The Gate"]}]
)
def test_a_ban_gives_way_only_inside_what_must_be_there(holder):
    banning = guide(banned=["the"], **holder)

    assert banning.judge(b"the ga") is not None
    assert banning.keeps("the gate of a hall")
    assert not banning.keeps("the gate of the hall")
    assert not banning.keeps("the gate, the gate")


def test_a_conflict_is_explained_and_a_term_takes_a_rendering_that_is_not_banned():
    fixed = Constraints(picks=["old gate"], banned=["old", "hall"])

    result = translator("en").translate(["川"], [["hall ||| Pavilion"]], constraints=[fixed])

    assert "pavilion" in result.outputs[0].lower()
    assert [warning.values for warning in result.warnings] == [{"phrase": "old"}]


def test_picks_keep_their_case_order_and_number():
    picking = guide(picks=["Nara", "old", "Nara"])

    assert picking.keeps("Nara is old, Nara")
    for text in ("Nara is old", "old Nara Nara", "Nara Old Nara", "Nara older Nara"):
        assert not picking.keeps(text)


def test_a_token_may_cross_the_end_of_the_prefix():
    prefix = guide(prefix="temp").prefix

    assert [PIECES[token] for token in prefix.crossings(b"")] == [b" temple"]
    assert [PIECES[token] for token in prefix.crossings(b" tem")] == [b"p", b"ple."]


def test_without_a_source_only_what_is_fixed_is_left():
    fixed = Constraints(" The\r\nold", ["gate"])

    result = translator("en").translate([""], [["Nara"]], constraints=[fixed])

    assert result.outputs == ["The old … gate … Nara"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"constraints": []}, "for each of the 1 sources"),
        ({"constraints": [Constraints(banned="the")]}, "as lists"),
        ({"constraints": [Constraints("A")], "system": "append"}, "after the search"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        translator("en").translate(["川"], **options)


def test_a_server_cannot_be_constrained():
    with pytest.raises(InputError, match="A server cannot keep"):
        Translator("ja-en", ["http://127.0.0.1:1/v1#m"]).searcher()
