"""The search, on a model with random weights."""

import random

import pytest
import torch

from tests.baselines.devices import on_each_device
from tests.baselines.random_models import ENGLISH, JAPANESE, own_model, sentences
from yakugo.terms import TermRule
from yakugo_baselines import Translator
from yakugo_baselines.model.inputs import collate, encoder_input
from yakugo_baselines.model.vocabulary import END

SOURCES = sentences(JAPANESE, 10, "")
HARD_SYSTEMS = ["dba", "gbs", "leca+dba"]


def random_terms(words, seed):
    chance = random.Random(seed)
    return [chance.sample([*words, "Zen", "Ōmi", "𠮷"], chance.randint(0, 3)) for _ in SOURCES]


@torch.inference_mode()
def textbook_beam_search(model, source, beam):
    """One hypothesis at a time, each read again from its start."""
    network, vocabulary = model.network, model.vocabulary
    given = encoder_input(vocabulary, source, ("ja", "en"))
    memory, limit = network.encode(collate([given], network.device)), 2 * len(given) + 10
    writable = [token for token, piece in enumerate(vocabulary.piece_bytes) if piece]
    alive, finished = [(0.0, [])], [(-torch.inf, [])]
    for step in range(limit + 1):
        candidates = []
        for score, tokens in alive:
            previous = torch.tensor([[vocabulary.start("en"), *tokens]])
            log_probs = network.predict(network(previous, memory), memory)[0, -1].tolist()
            allowed = [END, *writable] if step < limit else [END]
            candidates += [(score + log_probs[token], [*tokens, token]) for token in allowed]
        candidates.sort(reverse=True)
        finished += [(score / (step + 1), t) for score, t in candidates[:beam] if t[-1] == END]
        alive = [candidate for candidate in candidates if candidate[1][-1] != END][:beam]
        if not alive or alive[0][0] / (step + 1) <= max(finished)[0]:
            break
    return vocabulary.decode(max(finished)[1])


@pytest.mark.parametrize("beam", [1, 4])
def test_without_terms_every_search_is_ordinary_beam_search(beam):
    model = own_model()
    expected = [textbook_beam_search(model, source, beam) for source in SOURCES[:6]]
    # The last sentence's term takes the others through the constrained path too.
    sources, terms = [*SOURCES[:6], "川"], [*[[]] * 6, ["river"]]

    for system in ("plain", "dba", "gbs"):
        outputs = Translator("ja-en", [model]).translate(sources, terms, system, beam=beam).outputs
        assert outputs[:6] == expected
    assert len(set(map(len, expected))) > 2


@on_each_device
@pytest.mark.parametrize("system", ["plain", *HARD_SYSTEMS])
def test_a_batch_equals_one_sentence_at_a_time(system, device):
    translator, terms = Translator("ja-en", [own_model(device=device)]), random_terms(ENGLISH, 0)

    together = translator.translate(SOURCES, terms, system, beam=3).outputs

    assert together == [
        translator.translate([source], [listed], system, beam=3).outputs[0]
        for source, listed in zip(SOURCES, terms, strict=True)
    ]


@on_each_device
@pytest.mark.parametrize(
    ("pair", "words", "options"),
    [
        ("ja-en", ENGLISH, {}),
        ("ja-en", ENGLISH, {"case_sensitive": True, "whole_words": True}),
        ("en-ja", JAPANESE, {}),
    ],
)
@pytest.mark.parametrize(("system", "beam"), [("dba", 1), ("dba", 5), ("gbs", 2)])
def test_every_term_is_met_by_the_search_itself(pair, words, options, system, beam, device):
    translator, rule = Translator(pair, [own_model(1, device)]), TermRule(pair[3:], **options)

    result = translator.translate(SOURCES, random_terms(words, beam), system, beam=beam, rule=rule)

    assert (result.unmet, result.warnings) == ({}, [])


@pytest.mark.parametrize("system", HARD_SYSTEMS)
@pytest.mark.parametrize(
    ("terms", "once"),
    [
        (["Zen Buddhism", "Zen monk"], "Buddhism"),
        (["Ieyasu", "Ieyasu TOKUGAWA", "TOKUGAWA"], "Ieyasu"),
        (["Heian", "Heian"], "Heian"),
        (["xxy", "xy"], "xy"),
        ([f"Q{number}x" for number in range(8)], "Q7x"),
        (["Zz " * 20 + "Q"], "Q"),
        (['"Mode A"', "ＣＯ２", "a▁b", "x\ry"], "ＣＯ２"),
    ],
    ids=["prefix", "nested", "repeated", "restart", "many", "long", "exact"],
)
def test_awkward_terms_are_met_and_said_once(terms, once, system):
    translator = Translator("ja-en", [own_model()])

    result = translator.translate(["川"], [terms], system, beam=2, rule=TermRule("en", True))

    assert (result.unmet, result.warnings) == ({}, [])
    if system != "leca+dba":  # Random weights copy from their input at random.
        assert result.outputs[0].count(once) == 1


def test_overlapping_terms_can_share_their_text():
    translator = Translator("ja-en", [own_model()])

    [output] = translator.translate(["川"], [["QQ ZZ", "ZZ XX"]], "gbs").outputs

    assert "QQ ZZ XX" in output
