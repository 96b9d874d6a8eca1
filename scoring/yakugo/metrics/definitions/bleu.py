"""BLEU (Papineni et al. 2002), equal to sacreBLEU's with its defaults.

A sentence's statistics are its length, its reference's length, then the matches and the totals
of each n-gram order.
"""

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Floats, Integers, Rows, ratio
from yakugo.metrics.block import Block, Segments
from yakugo.metrics.metric import Metric
from yakugo.metrics.ngrams import NgramIndex, ngram_totals

ORDERS = 4


class Bleu(Metric):
    key = "bleu"
    title = "BLEU"
    description = Message("The precision of word n-grams, with a penalty for a short output.")
    suits_sentences = False  # It is 0 under four tokens.

    def index(self, block: Block) -> tuple[NgramIndex, Integers]:
        references = block.numbered_references
        return NgramIndex(references, ORDERS), np.sort([r.lengths for r in references], axis=0)

    def measure(self, output: Segments, index: tuple[NgramIndex, Integers]) -> Rows:
        (ngrams, lengths), tokens = index, output.numbered
        # Lengths are sorted, so the shorter of two equally close references is taken.
        closest = lengths[np.abs(lengths - tokens.lengths).argmin(axis=0), range(len(output.lines))]
        totals = ngram_totals(tokens.lengths, ORDERS)
        return np.column_stack([tokens.lengths, closest, ngrams.matches(tokens), totals])

    def failing_rows(self, block: Block) -> Rows:
        """An empty line's, without the work: only its shortest reference's length counts."""
        rows = np.zeros((len(block), 2 + 2 * ORDERS), int)
        rows[:, 1] = self.index_of(block)[1][0]
        return rows

    def formula(self, sums: Floats) -> Floats:
        matches, totals = sums[..., 2 : 2 + ORDERS], sums[..., 2 + ORDERS :]
        unmatched = matches == 0
        smoothed = np.where(unmatched, 0.5 ** unmatched.cumsum(axis=-1), matches)
        mean_precision = ratio(smoothed, totals).prod(axis=-1) ** (1 / ORDERS)
        return np.where(unmatched[..., 0], 0.0, 100 * brevity_penalty(sums) * mean_precision)


def brevity_penalty(sums: Floats) -> Floats:
    length, reference_length = sums[..., 0], sums[..., 1]
    penalty = np.exp(1 - ratio(reference_length, length, empty=np.inf))
    return np.where(length < reference_length, penalty, 1.0)
