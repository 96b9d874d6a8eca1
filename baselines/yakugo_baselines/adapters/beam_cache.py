"""A decoder's self-attention keys and values, held once for all hypotheses of a sentence."""

import torch
from torch import Tensor

_SPARE_STEPS = 8


class BeamCache:
    """Each step appends one column for each hypothesis, and a mask says whose ancestor it is.

    So hypotheses share their common prefix, and reordering a beam moves only the mask.
    Call `open_step`, then `extend` for each layer, then `select`.
    """

    def __init__(self, sentences: int, device: torch.device) -> None:
        self.steps = 0
        # Both describe the columns in use: [sentences, hypotheses, columns], [sentences, columns]
        self.ancestors = torch.zeros(sentences, 1, 0, dtype=torch.bool, device=device)
        self.positions = torch.zeros(sentences, 0, dtype=torch.long, device=device)
        self._layers: list[Tensor] = []  # each [2, sentences, heads, capacity, size]

    def begin_with(self, layers: list[tuple[Tensor, Tensor]], lengths: Tensor) -> None:
        """Start from prompts' keys and values, which are padded beyond `lengths` [sentences, 1]."""
        self._layers = list(map(torch.stack, layers))
        places = torch.arange(self._layers[0].size(3), device=lengths.device)
        self.ancestors, self.positions = (places < lengths)[:, None], places - lengths

    def open_step(self) -> Tensor:
        """Add a column for each hypothesis. Gives the mask [sentences, 1, hypotheses, columns]."""
        sentences, width, columns = self.ancestors.shape
        if self._layers and columns + width > self._layers[0].size(3):
            self._compact(torch.arange(sentences, device=self.ancestors.device))
        own = torch.eye(width, dtype=torch.bool, device=self.ancestors.device)
        self.ancestors = torch.cat([self.ancestors, own.expand(sentences, -1, -1)], 2)
        self.positions = torch.nn.functional.pad(self.positions, (0, width), value=self.steps)
        self.steps += 1
        return self.ancestors[:, None]

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """Store this step's [sentences, heads, hypotheses, size], and return every column's."""
        sentences, heads, width, size = keys.shape
        columns = self.ancestors.size(2)
        if layer == len(self._layers):
            self._layers.append(keys.new_empty(2, sentences, heads, _SPARE_STEPS * width, size))
        stored = self._layers[layer][:, :, :, :columns]
        stored[0, :, :, -width:] = keys
        stored[1, :, :, -width:] = values
        return stored[0], stored[1]

    def select(self, origins: Tensor, kept: Tensor | None) -> None:
        """Go on with the sentences `kept`, whose hypotheses extend those at `origins`."""
        if kept is not None:
            self.ancestors, self.positions = self.ancestors[kept], self.positions[kept]
        self.ancestors = self.ancestors.take_along_dim(origins[:, :, None], 1)
        if kept is not None:
            self._compact(kept)

    def _compact(self, sentences: Tensor) -> None:
        """Drop the columns that no hypothesis descends from, and make room for more."""
        used = self.ancestors.any(1)
        columns = int(used.sum(1).max())
        order = used.byte().argsort(dim=1, descending=True, stable=True)[:, :columns]
        self.ancestors = self.ancestors.take_along_dim(order[:, None], 2)
        self.positions = self.positions.gather(1, order)

        _, before, heads, capacity, size = self._layers[0].shape
        # The spare columns are copies of the first: one gather then builds a whole new buffer.
        order = torch.nn.functional.pad(order, (0, _SPARE_STEPS * self.ancestors.size(1)))
        starts = torch.arange(2 * before * heads, device=order.device).view(2, before, heads, 1)
        rows = starts[:, sentences] * capacity + order[:, None]
        for layer, stored in enumerate(self._layers):
            self._layers[layer] = torch.nn.functional.embedding(rows, stored.view(-1, size))
