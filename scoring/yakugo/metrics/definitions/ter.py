"""TER (Snover et al. 2006), equal to sacreBLEU's.

A sentence's statistics are its edits and its references' mean length.
"""

from collections.abc import Sequence

import numpy as np

from yakugo.languages import is_unspaced
from yakugo.messages import InputError, Message
from yakugo.metrics.arrays import Floats, Rows, ratio
from yakugo.metrics.block import Block, Segments, Tokens
from yakugo.metrics.metric import Metric

MOST_WORDS = 500
"""In a line. The search for shifts costs far more for each word of a long line than of a short."""


class Ter(Metric):
    key = "ter"
    title = "TER"
    description = Message("The edits needed for each word of the reference. Lower is better.")
    higher_is_better = False
    is_slow = True

    def index(self, block: Block) -> list[Tokens]:
        """For each sentence, the references that it has."""
        each = zip(*(_words(lines, block) for lines in block.given), strict=True)
        return [list(filter(None, references)) or [[]] for references in each]

    def check(self, output: Segments) -> None:
        block = output.block
        for sentence, *lines in zip(block.sentences, output.lines, *block.given, strict=True):
            long = [line for line in lines if len(line) > MOST_WORDS]
            if any(len(words) > MOST_WORDS for words in _words(long, block)):
                raise InputError(
                    "TER cannot be computed: line {line} or its reference has more words than the"
                    " limit of {limit}.",
                    line=sentence + 1,
                    limit=MOST_WORDS,
                )

    def measure(self, output: Segments, index: list[Tokens]) -> Rows:
        from yakugo.metrics.edits import count_edits  # Most runs have no TER.

        return np.array(
            [
                (min(count_edits(words, one) for one in each), sum(map(len, each)) / len(each))
                for words, each in zip(_words(output.lines, output.block), index, strict=True)
            ]
        )

    def formula(self, sums: Floats) -> Floats:
        edits, length = sums[..., 0], sums[..., 1]
        return 100 * (ratio(edits, length) + ((length == 0) & (edits > 0)))


def _words(lines: Sequence[str], block: Block) -> Tokens:
    """sacreBLEU's default, but a language without spaces is tokenised first."""
    if is_unspaced(block.rule.language):
        lines = list(map(" ".join, block.tokenizer(lines)))
    return [line.lower().split() for line in lines]
