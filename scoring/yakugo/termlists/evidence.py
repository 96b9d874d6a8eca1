"""What is known about each pairing of a sentence's candidates with its translation's."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from yakugo.termlists.alignment import Alignment
from yakugo.termlists.association import Association
from yakugo.termlists.candidates import Sentence, shape
from yakugo.termlists.spelling import spelling_signals

"""Is told, now and then, the share of the work that is done, from 0 to 1."""


class Evidence:
    """Every sentence must have at least one candidate."""

    def __init__(
        self,
        left: Sequence[Sentence],
        right: Sequence[Sentence],
        training: Iterable[tuple[str, str]],
        report_share: Callable[[float], object],
    ) -> None:
        self.left, self.right = left, right
        self._association = Association(left, right)
        for pairs_read in self._association.learn(training):
            # The text's length is unknown until its end, so this only approaches its third.
            report_share(pairs_read / (pairs_read + 200_000) / 3)
        self._alignment = Alignment(left, right)
        for share in self._alignment.learn(self._association.examples):
            report_share((1 + 2 * share) / 3)

    def signals(self, index: int) -> dict[str, np.ndarray]:
        """Arrays that broadcast to the left side's candidates by the right side's."""
        left, right = self.left[index], self.right[index]
        return {
            "bias": np.ones((1, 1)),
            **self._association.signals(index),
            **self._alignment.signals(index),
            **spelling_signals(left, right),
            **{f"{name}_left": values[:, None] for name, values in _shapes(left).items()},
            **{f"{name}_right": values[None, :] for name, values in _shapes(right).items()},
        }


def _shapes(sentence: Sentence) -> dict[str, np.ndarray]:
    shapes = [shape(sentence, candidate) for candidate in sentence.candidates]
    return {name: np.array([each[name] for each in shapes], float) for name in shapes[0]}
