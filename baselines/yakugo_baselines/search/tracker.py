"""Which terms each hypothesis has met, and which tokens bring it nearer to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from yakugo.languages import is_unspaced
from yakugo.terms import TermRule
from yakugo_baselines.search.automaton import (
    AFTER_SPACE,
    KINDS,
    MET,
    OUTSIDE_WORD,
    build_automaton,
    is_met,
    kind_of,
)
from yakugo_baselines.search.characters import NOTHING
from yakugo_baselines.search.reading import TokenReader
from yakugo_baselines.search.spelling import Spelling

NO_TOKEN = -1


class CompiledTerm(NamedTuple):
    """A term's automaton, with a row for each state."""

    defaults: NDArray[np.int64]  # [states, kinds of symbol]
    edges: NDArray[np.int64]  # [edges, 3]: state, symbol, next state
    needs: NDArray[np.int64]  # [states, 3]: tokens to write it afresh, those saved, those at risk
    proposals: NDArray[np.int64]  # [states, 2]: the token to go on with, and another to start with

    @property
    def length(self) -> int:
        return int(self.needs[0, 0])


_NO_TERM = CompiledTerm(
    np.zeros((1, len(KINDS)), np.int64),
    np.zeros((0, 3), np.int64),
    np.zeros((1, 3), np.int64),
    np.full((1, 2), NO_TOKEN),
)


class TermCompiler:
    """Compiles terms for one vocabulary and one rule."""

    def __init__(self, spelling: Spelling, rule: TermRule, device: torch.device) -> None:
        self.spelling = spelling
        self.rule = rule
        self.device = device
        self._compile = lru_cache(maxsize=1 << 16)(self._compile_term)
        self._reader: TokenReader | None = None
        self._lock = Lock()

    def compile(self, terms: Sequence[str]) -> list[CompiledTerm]:
        """One sentence's terms, less those that another one contains."""
        kept: list[str] = []
        for term in sorted(filter(None, terms), key=lambda term: (-len(term), term)):
            if not any(self.rule.meets(term, longer) for longer in kept):
                kept.append(term)
        return [self._compile(term) for term in kept]

    def tracker(self, sentences: Sequence[Sequence[CompiledTerm]]) -> "TermTracker | None":
        """None if there is nothing to track."""
        if not any(sentences):
            return None
        with self._lock:
            if self._reader is None:
                self._reader = TokenReader(self.spelling.pieces, self.device)
            elif added := self.spelling.pieces[self._reader.size :]:
                self._reader.extend(added)
        return TermTracker(sentences, self._reader, self.device)

    def _compile_term(self, term: str) -> CompiledTerm:
        automaton = build_automaton(term, self.rule)
        route = self.spelling.route(term)
        del route[max(route)]
        bare = route[AFTER_SPACE]
        unspaced = is_unspaced(self.rule.language)
        fresh = bare if unspaced else route[0]
        rows = []
        for state in automaton.states:
            if is_met(state):
                fragile = self.rule.whole_words and not unspaced and MET not in state
                rows.append((0, 0, fresh[0] * fragile, NO_TOKEN, NO_TOKEN))
                continue
            needed, token = min([fresh, *(route[node] for node in state if node in route)])
            # After a bracket or a hyphen, or first in the sentence, a term takes no space.
            other = bare if OUTSIDE_WORD in state and token == fresh[1] else fresh
            rows.append((fresh[0], fresh[0] - needed, 0, token, other[1]))
        table = np.array(rows)
        return CompiledTerm(
            np.array(automaton.defaults), np.array(automaton.edges), table[:, :3], table[:, 3:]
        )


@dataclass(frozen=True)
class TermStates:
    """Where hypotheses stand, for any shape [sentences, ...] of them."""

    states: Tensor  # [sentences, ..., terms]
    last: Tensor  # [sentences, ...]: the bytes of the last character

    def choose(self, chosen: Tensor) -> "TermStates":
        """From [sentences, hypotheses, candidates], those at `chosen` [sentences, beam]."""
        states = self.states.flatten(1, 2).take_along_dim(chosen[..., None], 1)
        return TermStates(states, self.last.flatten(1).gather(1, chosen))


class TermTracker:
    """The automata of a batch of sentences in one table, so that all advance at once."""

    def __init__(
        self, sentences: Sequence[Sequence[CompiledTerm]], reader: TokenReader, device: torch.device
    ) -> None:
        terms = [_NO_TERM, *(term for sentence in sentences for term in sentence)]
        offsets = np.cumsum([0, *(len(term.needs) for term in terms)])[:-1]
        counts = np.array([len(sentence) for sentence in sentences])
        starts = np.zeros((len(sentences), max(1, counts.max())), np.int32)
        starts[np.arange(starts.shape[1]) < counts[:, None]] = offsets[1:]

        def join(arrays: list[NDArray[np.int64]]) -> Tensor:
            return torch.from_numpy(np.concatenate(arrays)).to(device)

        placed = list(zip(terms, offsets, strict=True))
        defaults = join([term.defaults + offset for term, offset in placed]).int()
        edges = join([term.edges + np.array([offset, 0, offset]) for term, offset in placed])
        table = defaults[:, [kind_of(symbol) for symbol in range(NOTHING + 1)]].contiguous()
        table[:, NOTHING] = torch.arange(len(table), device=device)
        table[edges[:, 0], edges[:, 1]] = edges[:, 2].int()

        self._reader = reader
        self._table = table.flatten()
        self._needs = join([term.needs for term in terms])
        self._proposals = join([term.proposals for term in terms])
        states = torch.from_numpy(starts).to(device)[:, None]
        self.start = TermStates(states, torch.zeros_like(states[..., 0], dtype=torch.long))

    def advance(self, progress: TermStates, tokens: Tensor) -> TermStates:
        """Where each hypothesis would stand after each of its `tokens` [..., candidates]."""
        symbols, last = self._reader.read(tokens, progress.last[..., None])
        shape = (*tokens.shape, progress.states.size(-1))
        states = progress.states[..., None, :].expand(shape)
        for symbol in symbols.split(1, -1) if symbols.numel() else ():
            cells = torch.add(symbol, states, alpha=NOTHING + 1)
            states = self._table.index_select(0, cells.flatten()).view(shape)
        return TermStates(states, last)

    def remaining(self, progress: TermStates) -> Tensor:
        """How many tokens suffice to meet every term: finish one, then write the others."""
        afresh, saved, at_risk = functional.embedding(progress.states, self._needs).unbind(-1)
        # Just after a whole word, going on with another term may mean writing that word again.
        return afresh.sum(-1) - (saved.amax(-1) - at_risk.sum(-1)).clamp(min=0)

    def proposals(self, progress: TermStates) -> Tensor:
        """Tokens [..., 2 * terms] that start or continue the unmet terms, or NO_TOKEN."""
        return functional.embedding(progress.states, self._proposals).flatten(-2)
