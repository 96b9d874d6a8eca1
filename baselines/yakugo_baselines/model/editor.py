"""A multi-source Levenshtein Transformer (Gu et al. 2019; Wan et al. 2020), on LeCA's layers.

Its decoder sees a whole canvas at once. Gap i of a canvas lies between its pieces i and i + 1.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from yakugo_baselines.model.canvas import Canvas, Mark
from yakugo_baselines.model.config import Shape
from yakugo_baselines.model.inputs import EncoderInput, collate, pad
from yakugo_baselines.model.layers import hiding
from yakugo_baselines.model.transformer import Memory, Transformer
from yakugo_baselines.model.vocabulary import PAD

MOST_SLOTS = 15
"""In one gap, in one round."""


class Editor(Transformer):
    def __init__(self, shape: Shape, vocabulary_size: int) -> None:
        super().__init__(shape, vocabulary_size)
        width = shape.width
        self.marks = nn.Embedding(len(Mark), width)
        self.follower = nn.Linear(width, width, bias=False)
        self.deleter = nn.Linear(width, 1)
        self.counter = nn.Sequential(
            nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1 + MOST_SLOTS)
        )
        nn.init.normal_(self.marks.weight, std=0.5 * width**-0.5)
        nn.init.zeros_(self.marks.weight[Mark.text])
        nn.init.zeros_(self.follower.weight)
        # LeCA's encoder already reads both languages and the terms. Leaving it saves a third.
        for part in (self.pieces, self.segments, self.tags, self.encoder, self.encoder_norm):
            part.requires_grad_(False)

    def encode_both(
        self, sources: Sequence[EncoderInput], drafts: Sequence[EncoderInput]
    ) -> Memory:
        """The source with its terms, and the draft, each encoded alone and then put end to end."""
        source, draft = (self.encode(collate(side, self.device)) for side in (sources, drafts))
        return Memory(
            torch.cat([source.pieces, draft.pieces], 1),
            torch.cat([source.states, draft.states], 1),
            torch.cat([source.mask, draft.mask], -1),
            [
                (torch.cat([one[0], other[0]], 2), torch.cat([one[1], other[1]], 2))
                for one, other in zip(source.layers, draft.layers, strict=True)
            ],
        )

    def read(self, canvases: Sequence[Canvas], memory: Memory) -> Tensor:
        """-> (sentences, length, width)"""
        pieces = pad(([cell.piece for cell in canvas] for canvas in canvases), self.device)
        marks = pad(([cell.mark for cell in canvas] for canvas in canvases), self.device)
        positions = torch.arange(pieces.size(1), device=self.device)
        states = self.place(self.pieces(pieces) + self.marks(marks), positions)
        return self.decode(states, hiding(pieces == PAD)[:, None, None], memory)

    def homes(
        self, states: Tensor, memory: Memory, term_ends: Sequence[list[tuple[int, int]]]
    ) -> Tensor:
        """How well each term fits each gap: its first piece must follow, and its last lead on.

        `term_ends` says where those pieces are in the source. -> (sentences, terms, gaps)
        """
        places = (
            pad(([end[side] for end in ends] for ends in term_ends), self.device) for side in (0, 1)
        )
        first, last = (memory.states.take_along_dim(place[..., None], 1) for place in places)
        fit = first @ self.pointer(states[:, :-1]).mT + last @ self.follower(states[:, 1:]).mT
        return fit.float() * self.width**-0.5

    def deletions(self, states: Tensor) -> Tensor:
        """The log-odds that each piece should go: (sentences, length)"""
        return self.deleter(states)[..., 0].float()

    def slot_counts(self, states: Tensor) -> Tensor:
        """Logits of how many pieces each gap lacks: (sentences, gaps, 1 + MOST_SLOTS)"""
        return self.counter(torch.cat([states[:, :-1], states[:, 1:]], -1)).float()
