from functools import partial

import pytest
import torch

from tests.baselines import toy
from yakugo_baselines.model.inputs import Mode, collate, encoder_input, pad
from yakugo_baselines.model.vocabulary import PAD

SOURCES = [("僧は寺を建てた。", ["monk", "temple"]), ("橋", [])]
TARGETS = [" The monk built a temple.", " a bridge"]


@pytest.fixture(scope="module")
def network():
    return toy.untrained().network.requires_grad_(False)


def read(network, rows=slice(None)):
    vocabulary = toy.vocabulary()
    inputs = [
        encoder_input(vocabulary, source, toy.LANGUAGES, Mode.leca, terms)
        for source, terms in SOURCES[rows]
    ]
    targets = [[vocabulary.start("en"), *vocabulary.encode(text)] for text in TARGETS[rows]]
    return network.encode(collate(inputs, network.device)), pad(targets, network.device)


def test_the_pointer_mixture_is_a_distribution_in_float32_under_mixed_precision(network):
    with torch.autocast("cpu", torch.bfloat16):
        memory, targets = read(network)
        log_probs = network.predict(network(targets, memory), memory)
    assert log_probs.dtype == torch.float32
    assert torch.allclose(log_probs.exp().sum(-1), torch.tensor(1.0), atol=1e-4)


def test_the_loss_is_the_cross_entropy_of_the_prediction(network):
    memory, targets = read(network)
    states, gold = network(targets[:, :-1], memory), targets[:, 1:]
    log_probs = network.predict(states, memory).mT
    expected = torch.nn.functional.nll_loss(log_probs, gold, ignore_index=PAD, reduction="sum")
    assert torch.allclose(network.loss(states, memory, gold), expected)


def test_stepping_agrees_with_reading_the_whole_target(network):
    memory, targets = read(network)
    whole, kept = network.predict(network(targets, memory), memory), [[], []]

    def cache(layer, keys, values):
        kept[layer].append((keys, values))
        return tuple(torch.cat(steps, 2) for steps in zip(*kept[layer], strict=True))

    for position in range(targets.size(1)):
        caches = [partial(cache, layer) for layer in range(2)]
        step = network.step(targets[:, position, None], position, memory, caches, None)
        assert torch.allclose(step[:, 0], whole[:, position], atol=1e-4)


def test_padding_changes_nothing(network):
    (memory, targets), (lone_memory, lone) = read(network), read(network, slice(1, 2))
    together = network.predict(network(targets, memory), memory)[1, : lone.size(1)]
    alone = network.predict(network(lone, lone_memory), lone_memory)[0]
    assert torch.allclose(together, alone, atol=1e-4)


def test_training_and_translating_attend_alike(network):
    learning = toy.untrained().network
    assert torch.allclose(read(learning)[0].states, read(network)[0].states, atol=1e-5)
