"""Word alignment, by Thot's implementation of eflomal (Östling and Tiedemann 2016)."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from thot.alignment import EflomalAlignmentModel

from yakugo.termlists.candidates import Sentence
from yakugo.termlists.tagging import split_words

_LONGEST_EXAMPLE = 80
_STEM = 6
_ITERATIONS = (4, 4, 8)  # of IBM model 1, the HMM, and the HMM with fertility


def _stems(words: Iterable[str]) -> list[str]:
    """Cutting words short joins their inflected forms, and needs no knowledge of the language."""
    return [word.lower().removesuffix("s")[:_STEM] or word for word in words]


class Alignment:
    def __init__(self, left: Sequence[Sentence], right: Sequence[Sentence]) -> None:
        self._sentences = list(zip(left, right, strict=True))
        # For each sentence, left tokens by right tokens: the share of directions that link them.
        self._links = [np.zeros((len(a.tokens), len(b.tokens))) for a, b in self._sentences]

    def learn(self, examples: Iterable[tuple[str, str]]) -> Iterator[float]:
        """Align the sentences, helped by more pairs, and yield the share of the work done."""
        left, right = (sentence.language for sentence in self._sentences[0])
        own = [
            (_stems(token.text for token in a.tokens), _stems(token.text for token in b.tokens))
            for a, b in self._sentences
        ]
        more = ((_stems(split_words(a, left)), _stems(split_words(b, right))) for a, b in examples)
        pairs = [
            *own,
            *(pair for pair in more if all(0 < len(s) <= _LONGEST_EXAMPLE for s in pair)),
        ]
        for direction, order in enumerate((1, -1)):
            model = EflomalAlignmentModel()
            model.deterministic = True
            model.num_samplers = 1
            model.auto_iterations = False
            model.set_iterations(*_ITERATIONS)
            for pair in pairs:
                model.add_sentence_pair(*pair[::order])
            model.start_training()
            for done in range(model.scheduled_iterations):
                yield (direction + done / model.scheduled_iterations) / 2
                model.train()
            model.end_training()
            for pair, links in zip(own, self._links, strict=True):
                found = model.get_best_alignment(*pair[::order])[1].to_numpy()
                links += (found.T if direction else found) / 2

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
