"""Word alignment, by Thot's implementation of eflomal (Östling and Tiedemann 2016)."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
from thot.alignment import EflomalAlignmentModel

from yakugo.languages import HAN
from yakugo.termlists.candidates import Sentence
from yakugo.termlists.tagging import split_words

_LONGEST_EXAMPLE = 80
_STEM = 6
_SMALL_CORPUS = 10_000  # sentence pairs; a sampler needs more iterations on fewer
_ITERATIONS = (2, 2, 4)  # of IBM model 1, the HMM, and the HMM with fertility
_HAN = re.compile(f"[{HAN}]+")

Words = Sequence[str]
Splitter = Callable[[str], Words]


def _stem(word: str) -> Words:
    """Cutting words short joins their inflected forms, and needs no knowledge of the language."""
    return [word.lower().removesuffix("s")[:_STEM] or word]


def _characters(word: str) -> Words:
    """A word that occurs only once is often written with characters that are well known."""
    return list(word) if _HAN.fullmatch(word) else _stem(word)


class Alignment:
    def __init__(self, left: Sequence[Sentence], right: Sequence[Sentence]) -> None:
        self._sentences = list(zip(left, right, strict=True))
        # For each sentence, left tokens by right tokens: the share of the runs that link them.
        self._links = [np.zeros((len(a.tokens), len(b.tokens))) for a, b in self._sentences]

    def learn(self, examples: Iterable[tuple[str, str]]) -> Iterator[float]:
        """Align the sentences, helped by more pairs, and yield the share of the work done."""
        left, right = (sentence.language for sentence in self._sentences[0])
        own = [[[token.text for token in side.tokens] for side in pair] for pair in self._sentences]
        more = ([split_words(a, left), split_words(b, right)] for a, b in examples)
        pairs = own + [pair for pair in more if all(0 < len(s) <= _LONGEST_EXAMPLE for s in pair)]
        runs = list(product(map(cache, (_stem, _characters)), (1, -1)))
        for number, (split, order) in enumerate(runs):
            model = _new_model(effort=2 if len(pairs) < _SMALL_CORPUS else 1)
            for pair in pairs:
                given, produced = pair[::order]
                model.add_sentence_pair(_units(given, split), _units(produced, split))
            model.start_training()
            for done in range(model.scheduled_iterations):
                yield (number + done / model.scheduled_iterations) / len(runs)
                model.train()
            model.end_training()
            for pair, links in zip(own, self._links, strict=True):
                found = _link_words(model, pair[::order], split)
                links += (found if order == 1 else found.T) / len(runs)

    def signals(self, index: int) -> dict[str, np.ndarray]:
        left, right = self._sentences[index]
        links = self._links[index]
        return {
            **{f"{name}_left": each for name, each in _agreement(links, left, right).items()},
            **{f"{name}_right": each.T for name, each in _agreement(links.T, right, left).items()},
        }


def _agreement(links: np.ndarray, own: Sentence, other: Sentence) -> dict[str, np.ndarray]:
    """How far the words of each candidate, and those beside it, link into each of the other's."""
    shares = links / np.maximum(links.sum(1, keepdims=True), 0.5)
    inside = shares @ other.membership().T  # own tokens by the other's candidates
    members = own.membership()
    padded = np.pad(inside, ((1, 1), (0, 0)))
    before = padded[[candidate.start for candidate in own.candidates]]
    after = padded[[candidate.stop + 1 for candidate in own.candidates]]
    return {
        "aligned_inside": members @ inside / members.sum(1, keepdims=True),
        "aligned_outside": members @ (shares.sum(1, keepdims=True) - inside),
        "aligned_neighbours": before + after,
    }


def _new_model(effort: int) -> EflomalAlignmentModel:
    model = EflomalAlignmentModel()
    model.deterministic = True
    model.num_samplers = 1
    model.auto_iterations = False
    model.set_iterations(*(effort * count for count in _ITERATIONS))
    return model


def _units(words: Words, split: Splitter) -> Words:
    return [unit for word in words for unit in split(word)]


def _link_words(model: EflomalAlignmentModel, pair: Sequence[Words], split: Splitter) -> np.ndarray:
    """Two words are linked if any of their units are."""
    units = [_units(words, split) for words in pair]
    if max(map(len, units)) > model.max_sentence_length:
        return np.zeros([len(words) for words in pair])
    links = model.get_best_alignment(units[0], units[1])[1].to_numpy()
    for axis, words in enumerate(pair):
        starts = np.cumsum([0, *(len(split(word)) for word in words[:-1])])
        links = np.maximum.reduceat(links, starts, axis)
    return links
