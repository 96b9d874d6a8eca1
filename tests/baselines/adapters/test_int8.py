import torch
from torch import nn

from yakugo_baselines.adapters.int8 import Int8Linear


@torch.inference_mode()
def test_a_row_is_near_float32_and_exactly_the_same_in_any_batch():
    torch.manual_seed(0)
    exact = nn.Linear(256, 70)
    layer = Int8Linear(exact.weight, exact.bias)
    rows = torch.randn(9, 256) * torch.logspace(-1, 4, 9)[:, None]
    rows[0] = 0

    found = layer(rows)

    assert ((found - exact(rows)).norm(dim=1) < 0.02 * exact(rows).norm(dim=1)).all()
    assert torch.equal(found, torch.cat([layer(row[None]) for row in rows]))


@torch.inference_mode()
def test_the_largest_sums_do_not_overflow():
    found = Int8Linear(torch.ones(4, 512))(torch.ones(3, 512))

    torch.testing.assert_close(found, torch.full((3, 4), 512.0))
