import pytest
import torch

from yakugo_baselines.search.candidates import best_tokens


@pytest.mark.parametrize("size", [3, 200, 1024, 1061])
def test_best_tokens_are_the_top_k(size):
    scores = torch.randn(20, 3, size, generator=torch.Generator().manual_seed(size))

    gains, tokens = best_tokens(scores, 5)

    expected = scores.topk(min(5, size))
    assert torch.equal(gains, expected.values)
    assert torch.equal(tokens, expected.indices)
