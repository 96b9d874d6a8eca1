"""A decoder's self-attention keys and values, held once for all hypotheses of a sentence."""

import torch
from torch import Tensor
from torch.nn.functional import pad

FEWEST_COLUMNS = 16
"""Below a vector register's size, a softmax sums in another order than it does with padding."""


def keep_rows(tensors: list[Tensor], kept: Tensor) -> list[Tensor]:
    """Each `tensor[kept]`, in place. Only the rows that change places are copied."""
    moved = (kept != torch.arange(len(kept), device=kept.device)).nonzero()[:, 0]
    if len(moved):
        for tensor in tensors:
            tensor[moved] = tensor.index_select(0, kept[moved])
    return [tensor[: len(kept)] for tensor in tensors]


class BeamCache:
    """At each step a hypothesis takes a free column, and a mask says whose ancestor it is.

    So hypotheses share their common prefix, and reordering a beam moves only the mask. A column is
    free again when none descends from it, so a sentence's columns do not depend on its batch.
    Call `open_step`, then `extend` for each layer, then `select`.
    """

    def __init__(self, sentences: int, device: torch.device) -> None:
        self.steps = 0
        # Both describe the columns in use: [sentences, hypotheses, columns], [sentences, columns]
        self.ancestors = torch.zeros(sentences, 1, 0, dtype=torch.bool, device=device)
        self.positions = torch.zeros(sentences, 0, dtype=torch.long, device=device)
        self._stored: list[Tensor] = []  # Keys and values in turn: [sentences, heads, room, size]

    def begin_with(self, layers: list[tuple[Tensor, Tensor]], lengths: Tensor) -> None:
        """Start from prompts' keys and values, which are padded beyond `lengths` [sentences, 1]."""
        self._stored = [part.contiguous() for layer in layers for part in layer]
        places = torch.arange(self._stored[0].size(2), device=lengths.device)
        self.ancestors, self.positions = (places < lengths)[:, None], places - lengths

    def open_step(self, taken: Tensor | None = None) -> Tensor:
        """The mask [sentences, 1, hypotheses, columns]. A place not `taken` forgets its past."""
        ancestors = self.ancestors if taken is None else self.ancestors & taken[..., None]
        sentences, width, before = ancestors.shape
        used = pad(ancestors.any(1), (0, width))
        turns = torch.arange(1, width + 1, device=used.device).repeat(sentences, 1)
        self._columns = torch.searchsorted((~used).cumsum(1), turns)  # [sentences, hypotheses]
        last = int(used.scatter_(1, self._columns, True).any(0).nonzero()[-1])
        more = (0, max(last + 1, FEWEST_COLUMNS) - before)
        self.ancestors = pad(ancestors, more).scatter_(2, self._columns[..., None], True)
        self.positions = pad(self.positions, more).scatter_(1, self._columns, self.steps)
        self._rows: Tensor | None = None
        self.steps += 1
        return self.ancestors[:, None]

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """Store this step's [sentences, heads, hypotheses, size], and return every column's."""
        return self._store(2 * layer, keys), self._store(2 * layer + 1, values)

    def select(self, origins: Tensor, kept: Tensor | None) -> None:
        """Go on with the sentences `kept`, whose hypotheses extend those at `origins`."""
        if kept is not None:
            self.ancestors, self.positions = self.ancestors[kept], self.positions[kept]
            self._stored = keep_rows(self._stored, kept)
        self.ancestors = self.ancestors.take_along_dim(origins[:, :, None], 1)

    def _store(self, index: int, new: Tensor) -> Tensor:
        (sentences, heads, _, size), columns = new.shape, self.ancestors.size(2)
        if index == len(self._stored):
            self._stored.append(new[:, :, :0])
        if (room := self._stored[index].size(2)) < columns:
            more = columns + FEWEST_COLUMNS - room
            self._stored[index] = pad(self._stored[index], (0, 0, 0, more)).contiguous()
        stored = self._stored[index]
        if self._rows is None:
            starts = torch.arange(sentences * heads, device=new.device) * stored.size(2)
            self._rows = starts.view(sentences, heads, 1) + self._columns[:, None]
        stored.view(-1, size)[self._rows] = new
        return stored[:, :, :columns]
