"""Repair the drafts that miss a term: put the terms in, then delete, open slots and fill them."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal, cast

import torch

from yakugo.terms import TermRule
from yakugo_baselines.model.canvas import EMPTY_SLOT, Canvas, Cell, Mark, Writer
from yakugo_baselines.model.editor import Editor
from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.inputs import EncoderInput, Mode, encoder_input, pad
from yakugo_baselines.model.transformer import Memory
from yakugo_baselines.model.vocabulary import split_around

_CPU_BATCH, _GPU_BATCH = 16, 256


@dataclass(frozen=True)
class Policy:
    start: Literal["draft", "terms"] = "draft"
    """Edit the draft with its missing terms put in, or only its terms, in the draft's order."""
    rounds: int = 1
    sure_to_delete: float = 0.9
    """A word stays unless it is this likely to be wrong."""
    sure_to_leave: float = 0.9
    """A gap gets slots unless it is this likely to need none."""
    pause_bonus: float = 3.0
    """In nats, for a gap beside punctuation: a term put there breaks no phrase of the draft."""


@dataclass
class _Sentence:
    source: EncoderInput
    canvas: Canvas
    terms: list[str]
    missing: list[str]


@torch.inference_mode()
def repair(
    editor: Model,
    sources: Sequence[str],
    drafts: Sequence[str],
    terms: Sequence[Sequence[str]],
    languages: tuple[str, str],
    rule: TermRule | None = None,
    policy: Policy | None = None,
) -> list[str]:
    """Drafts that meet all their terms come back as they are."""
    editing = _Editing(editor, languages, rule or TermRule(languages[1]), policy or Policy())
    todo = {
        index: editing.prepare(source, draft, listed)
        for index, (source, draft, listed) in enumerate(zip(sources, drafts, terms, strict=True))
        if editing.rule.missing(listed, draft)
    }
    order = sorted(todo, key=lambda index: len(todo[index].source) + 2 * len(todo[index].canvas))
    size = _CPU_BATCH if editor.network.device.type == "cpu" else _GPU_BATCH
    outputs = list(drafts)
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        for index, output in zip(batch, editing.edit([todo[i] for i in batch]), strict=True):
            outputs[index] = output
    return outputs


class _Editing:
    def __init__(
        self, editor: Model, languages: tuple[str, str], rule: TermRule, policy: Policy
    ) -> None:
        self.network, self.vocabulary = cast(Editor, editor.network), editor.vocabulary
        self.languages, self.rule, self.policy = languages, rule, policy
        self.writer = Writer(editor.vocabulary, languages[1])
        unwritable = [not spelt or min(spelt) < 0x20 for spelt in self.vocabulary.piece_bytes]
        self.unwritable = torch.tensor(unwritable, device=self.network.device)

    def prepare(self, source: str, draft: str, listed: Sequence[str]) -> _Sentence:
        terms = list(dict.fromkeys(listed))
        spans = [span for term in terms for span in self.rule.spans(term, draft)[:1]]
        missing: list[str] = []
        for term in sorted(self.rule.missing(terms, draft), key=len, reverse=True):
            if not any(self.rule.meets(term, longer) for longer in missing):
                missing.append(term)
        return _Sentence(
            encoder_input(self.vocabulary, source, self.languages, Mode.leca, terms),
            self.writer.canvas(split_around(draft, self.languages[1], spans)),
            terms,
            missing,
        )

    def edit(self, batch: list[_Sentence]) -> list[str]:
        drafts = [self.writer.as_input(one.canvas) for one in batch]
        memory = self.network.encode_both([one.source for one in batch], drafts)
        placed = canvases = self._put_terms_in(batch, memory)
        if self.policy.start == "terms":
            canvases = [
                self.writer.framed(cell for cell in canvas if cell.mark is not Mark.text)
                for canvas in placed
            ]
        for _ in range(self.policy.rounds):
            before = canvases
            canvases = self._fill(self._open_slots(self._delete(canvases, memory), memory), memory)
            if canvases == before:
                break
        outputs = []
        for one, edited, unedited in zip(batch, canvases, placed, strict=True):
            output = unicodedata.normalize("NFC", self.writer.text(edited))
            # A new neighbour can still spoil a term: a plural ending, where whole words are asked.
            spoilt = self.rule.missing(one.terms, output)
            outputs.append(self.writer.text(unedited) if spoilt else output)
        return outputs

    def _put_terms_in(self, batch: list[_Sentence], memory: Memory) -> list[Canvas]:
        canvases = [one.canvas for one in batch]
        ends = [[one.source.term_ends()[one.terms.index(t)] for t in one.missing] for one in batch]
        fits = self.network.homes(self.network.read(canvases, memory), memory, ends)
        shut = pad(([cell.joined for cell in canvas[1:]] for canvas in canvases), fits.device, 1)
        pauses = pad(map(self.writer.pauses, canvases), fits.device)
        fits += self.policy.pause_bonus * pauses[:, None]
        chances = fits.masked_fill(shut[:, None].bool(), -math.inf).softmax(-1)
        best = chances.argmax(-1).tolist()
        leanings = (chances * torch.arange(shut.size(1), device=fits.device)).sum(-1).tolist()
        for row, one in enumerate(batch):
            # From the right, so that gaps keep their numbers. Leanings order the terms of one gap.
            homes = zip(best[row], leanings[row], one.missing, strict=False)
            for gap, _, term in sorted(homes, reverse=True):
                canvases[row] = self.writer.put_in(canvases[row], gap, term)
        return canvases

    def _delete(self, canvases: list[Canvas], memory: Memory) -> list[Canvas]:
        """Only what follows a new term can go: the words that stood in its place."""
        chances = self.network.deletions(self.network.read(canvases, memory)).sigmoid().tolist()

        kept = []
        for canvas, chance in zip(canvases, chances, strict=True):
            cells, by_new_term = [], False
            for word in self.writer.words(canvas):
                marks = {cell.mark for cell in canvas[word]}
                unwanted = marks == {Mark.text} and fmean(chance[word]) > self.policy.sure_to_delete
                if not (unwanted and by_new_term):
                    cells += canvas[word]
                    by_new_term = Mark.new_term in marks
            kept.append(self.writer.framed(cells))
        return kept

    def _open_slots(self, canvases: list[Canvas], memory: Memory) -> list[Canvas]:
        chances = self.network.slot_counts(self.network.read(canvases, memory)).softmax(-1)
        is_open = chances[..., 0] < self.policy.sure_to_leave
        counts = ((1 + chances[..., 1:].argmax(-1)) * is_open).tolist()
        opened = []
        for canvas, count in zip(canvases, counts, strict=True):
            opened.append(canvas[:1])
            for (left, right), slots in zip(pairwise(canvas), count, strict=False):
                in_reach = Mark.new_term in (left.mark, right.mark) or self.policy.start == "terms"
                opened[-1] += [EMPTY_SLOT] * (slots if in_reach and not right.joined else 0)
                opened[-1].append(right)
        return opened

    def _fill(self, canvases: list[Canvas], memory: Memory) -> list[Canvas]:
        slots = [[i for i, cell in enumerate(canvas) if cell == EMPTY_SLOT] for canvas in canvases]
        if not any(slots):
            return canvases
        # As in translating, the state before a piece predicts it.
        asking = pad(slots, self.network.device, 1)[..., None] - 1
        states = self.network.read(canvases, memory).take_along_dim(asking, 1)
        scores = self.network.predict(states, memory).masked_fill_(self.unwritable, -math.inf)
        filled = []
        for canvas, places, pieces in zip(canvases, slots, scores.argmax(-1).tolist(), strict=True):
            cells = list(canvas)
            for place, piece in zip(places, pieces, strict=False):
                # Slots are filled at once, so neighbours often choose the same piece.
                is_echo = piece in (cells[place - 1].piece, cells[place + 1].piece)
                if not is_echo:
                    cells[place] = Cell(piece)
            filled.append(self.writer.rejoined([cell for cell in cells if cell != EMPTY_SLOT]))
        return filled
