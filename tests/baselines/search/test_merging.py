import pytest
import torch

from yakugo_baselines.search.merging import outrun

WORDS = [1, 2, 3, 4, 5, 6, 7, 8]
OTHER_WORDS = [11, 12, 13, 14, 15, 16, 17, 18]


def dropped(rival, cost, remaining=0):
    """Beside the likeliest hypothesis, one with WORDS at a nat each, and its rival."""
    history = torch.tensor([[OTHER_WORDS, WORDS, rival]])
    trail = -torch.tensor([[0.1, 1.0, cost]])[..., None] * torch.arange(1, 9)
    return outrun(history, trail, torch.tensor([[0, 0, remaining]]))[0].tolist()


@pytest.mark.parametrize("rival", [[9, *WORDS[1:]], [9, 9, *WORDS[:-2]], [*WORDS[2:], 9, 9]])
def test_of_two_ways_to_the_same_words_the_worse_is_dropped(rival):
    assert dropped(rival, 2.0) == [False, False, True]
    assert dropped(rival, 0.5) == [False, True, False]


def test_other_words_other_terms_ties_and_empty_places_drop_nothing():
    twin = [9, *WORDS[1:]]
    assert not any(dropped([*WORDS[:-1], 9], 2.0))
    assert not any(dropped(twin, 2.0, remaining=1))
    assert not any(dropped(twin, 1.0))
    assert not any(dropped(twin, float("inf")))
