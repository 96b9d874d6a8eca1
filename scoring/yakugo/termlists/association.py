"""How often candidate terms occur, alone and together, in parallel text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import regex
from ahocorasick_rs import AhoCorasick
from scipy import sparse

from yakugo.languages import is_unspaced
from yakugo.termlists.candidates import Sentence
from yakugo.termlists.folding import fold

_BLOCK = 20_000
_EXAMPLES_OF_EACH = 5
_MOST_EXAMPLES = 40_000
_NOT_A_WORD = regex.compile(r"\W+")  # Unlike `re`, it takes marks for parts of words.


class _Phrases:
    """The distinct candidates of one side of the test set."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._is_unspaced = is_unspaced(sentences[0].language)
        numbers: dict[str, int] = {}
        self.by_sentence = [
            np.array([numbers.setdefault(self._key(p), len(numbers)) for p in s.phrases()], int)
            for s in sentences
        ]
        self.counts = np.zeros(len(numbers), int)
        self._finder = AhoCorasick(numbers, store_patterns=False)

    def _key(self, text: str) -> str:
        """With a space at each end, a phrase can match only whole words."""
        return fold(text) if self._is_unspaced else _NOT_A_WORD.sub(" ", f" {fold(text)} ")

    def count_in(self, texts: Iterable[str]) -> sparse.csr_array:
        """Add to `counts`. The result is texts by phrases, with 1 where a text has a phrase."""
        find = self._finder.find_matches_as_indexes
        rows = [{found[0] for found in find(self._key(text), overlapping=True)} for text in texts]
        columns = np.fromiter(chain.from_iterable(rows), int)
        self.counts += np.bincount(columns, minlength=len(self.counts))
        starts = np.cumsum([0, *map(len, rows)])
        return sparse.csr_array(
            (np.ones_like(columns), columns, starts), (len(rows), len(self.counts))
        )


class Association:
    """Counts from one pass over the text. The memory needed depends on the test set alone."""

    def __init__(self, left: Sequence[Sentence], right: Sequence[Sentence]) -> None:
        self._left, self._right = _Phrases(left), _Phrases(right)
        own = [(a.text, b.text) for a, b in zip(left, right, strict=True)]
        self._together = self._count(own)[1]
        self._wanted = self._together.sign()
        self._examples_wanted = np.full(len(self._left.counts), _EXAMPLES_OF_EACH)
        self.examples: list[tuple[str, str]] = []
        """A few sentence pairs for each candidate: the part of the text that is worth aligning."""

    def learn(self, pairs: Iterable[tuple[str, str]]) -> Iterator[int]:
        """Count in more text, and yield the number of pairs read so far."""
        pairs, total = iter(pairs), 0
        while block := list(islice(pairs, _BLOCK)):
            left, together = self._count(block)
            self._together += together.multiply(self._wanted)
            self._choose_examples(block, left)
            total += len(block)
            yield total

    def _count(self, pairs: Sequence[tuple[str, str]]) -> tuple[sparse.csr_array, sparse.csr_array]:
        left = self._left.count_in(pair[0] for pair in pairs)
        right = self._right.count_in(pair[1] for pair in pairs)
        return left, left.T.tocsr() @ right

    def _choose_examples(self, block: Sequence[tuple[str, str]], found: sparse.csr_array) -> None:
        for row in np.flatnonzero(found @ (self._examples_wanted > 0)).tolist():
            phrases = found.indices[found.indptr[row] : found.indptr[row + 1]]
            if self._examples_wanted[phrases].max() > 0 and len(self.examples) < _MOST_EXAMPLES:
                self._examples_wanted[phrases] -= 1
                self.examples.append(block[row])

    def signals(self, index: int) -> dict[str, np.ndarray]:
        """For each pair of one sentence's candidates, the evidence of all other sentences."""
        rows, columns = self._left.by_sentence[index], self._right.by_sentence[index]
        together = np.maximum(self._together[rows][:, columns].toarray() - 1, 0)
        left = np.maximum(self._left.counts[rows, None] - 1, 0)
        right = np.maximum(self._right.counts[None, columns] - 1, 0)
        dice = 2 * together / (left + right + 2)
        return {
            "dice": np.sqrt(dice),
            "best_for_left": dice / (dice.max(1, keepdims=True) + 0.01),
            "best_for_right": dice / (dice.max(0, keepdims=True) + 0.01),
            "rivalled_left": dice.max(1, keepdims=True) - dice,
            "rivalled_right": dice.max(0, keepdims=True) - dice,
            "count": np.log1p(together),
            "count_left": np.log1p(left),
            "count_right": np.log1p(right),
        }
