"""RIBES (Isozaki et al. 2010), by the rules of RIBES.py 1.03 with case kept.

A sentence's statistics are its score and its weight.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from yakugo.messages import Message
from yakugo.metrics.arrays import Corpus, Floats, Integers, Rows, ratio
from yakugo.metrics.block import Segments
from yakugo.metrics.metric import Share

PRECISION_EXPONENT = 0.25
BREVITY_EXPONENT = 0.10
_SYMBOL_BITS = 31
_END = 2**_SYMBOL_BITS - 1


class Ribes(Share):
    key = "ribes"
    title = "RIBES"
    description = Message("How well the order of words agrees with the reference's.")
    is_slow = True

    def measure(self, output: Segments, index: None) -> Rows:
        """Each sentence's best score over its references. One with no reference does not count."""
        references = output.block.numbered_references
        best = np.max([_sentence_scores(output.numbered, each) for each in references], axis=0)
        return np.column_stack([best, np.any([each.lengths for each in references], axis=0)])


def _sentence_scores(output: Corpus, reference: Corpus) -> Floats:
    places = _align(output, reference)
    aligned = np.bincount(output.sentence_numbers()[places >= 0], minlength=len(output.lengths))
    order, ends = places[places >= 0].tolist(), np.cumsum(aligned).tolist()
    ascending = [_ascending_pairs(order[a:b]) for a, b in zip([0, *ends], ends, strict=False)]
    kendall = ratio(np.array(ascending), aligned * (aligned - 1) / 2)
    kendall[(aligned == 1) & (reference.lengths == 1)] = 1
    brevity = np.minimum(1, np.exp(1 - ratio(reference.lengths, output.lengths)))
    precision = ratio(aligned, output.lengths)
    return kendall * precision**PRECISION_EXPONENT * brevity**BREVITY_EXPONENT


def _align(output: Corpus, reference: Corpus) -> Integers:
    """For each word of the output, a place in the reference, or -1.

    A word is placed by the shortest n-gram that it ends, or else begins, which the output and the
    reference each have once. Both are held in one array, the output first.
    """
    sentence_count, size = len(output.lengths), len(output.symbols)
    both = Corpus(*map(np.concatenate, zip(output, reference, strict=True)))
    symbols = np.insert(both.symbols, np.cumsum(both.lengths), _END)
    sentences = both.sentence_numbers()
    starts = np.arange(len(sentences)) + sentences
    words, sentences = starts[:size], sentences % sentence_count
    ranks, boundary = sentences, size + sentence_count
    places = np.full(len(symbols), -1)
    window = 0
    while len(starts):
        last = symbols[starts + window]
        keys, ranks = np.unique(ranks << _SYMBOL_BITS | last, return_inverse=True)
        ours = starts < boundary
        in_output = np.bincount(ranks[ours], minlength=len(keys))[ranks]
        in_reference = np.bincount(ranks[~ours], minlength=len(keys))[ranks]
        shared = (in_output > 0) & (in_reference > 0) & (last != _END)
        partners = np.zeros(len(keys), np.int64)
        partners[ranks[~ours]] = starts[~ours]
        single = shared & ours & (in_output == 1) & (in_reference == 1)
        for offset in (window, 0):
            word, place = starts[single] + offset, partners[ranks[single]] + offset
            places[word] = np.where(places[word] < 0, place, places[word])
        # A sentence is done once no shared n-gram begins or ends with a word still to be placed.
        open_ends = shared & ours & ((places[starts] < 0) | (places[starts + window] < 0))
        shared &= np.bincount(sentences[open_ends], minlength=sentence_count)[sentences] > 0
        starts, ranks, sentences = starts[shared], ranks[shared], sentences[shared]
        window += 1
    return places[words]


def _ascending_pairs(places: Sequence[int]) -> int:
    seen: list[int] = []
    pairs = 0
    for place in places:
        smaller = bisect_left(seen, place)
        seen.insert(smaller, place)
        pairs += smaller
    return pairs
