"""What is known about each pairing of a sentence's candidates with its translation's."""

from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec

import numpy as np

from yakugo.termlists.association import Association
from yakugo.termlists.candidates import Sentence, shape
from yakugo.termlists.spelling import spelling_signals


def can_align() -> bool:
    """Thot has no build for some machines, such as Linux on ARM."""
    return find_spec("thot") is not None


class Evidence:
    """Every sentence must have at least one candidate."""

    def __init__(
        self,
        left: Sequence[Sentence],
        right: Sequence[Sentence],
        training: Iterable[tuple[str, str]],
        report_share: Callable[[float], object],
        is_aligned: bool,
    ) -> None:
        self.left, self.right = left, right
        self._association = Association(left, right)
        for pairs_read in self._association.learn(training):
            # The text's length is unknown until its end, so this only approaches its third.
            report_share(pairs_read / (pairs_read + 200_000) / 3)
        self._learned = [self._association.signals]
        if is_aligned:
            from yakugo.termlists.alignment import Alignment

            alignment = Alignment(left, right)
            for share in alignment.learn(self._association.examples):
                report_share((1 + 2 * share) / 3)
            self._learned.append(alignment.signals)

    def signals(self, index: int) -> dict[str, np.ndarray]:
        """Arrays that broadcast to the left side's candidates by the right side's."""
        left, right = self.left[index], self.right[index]
        return {
            "bias": np.ones((1, 1)),
            **{name: each for learned in self._learned for name, each in learned(index).items()},
            **spelling_signals(left, right),
            **{f"{name}_left": values[:, None] for name, values in _shapes(left).items()},
            **{f"{name}_right": values[None, :] for name, values in _shapes(right).items()},
        }


def _shapes(sentence: Sentence) -> dict[str, np.ndarray]:
    shapes = [shape(sentence, candidate) for candidate in sentence.candidates]
    return {name: np.array([each[name] for each in shapes], float) for name in shapes[0]}
