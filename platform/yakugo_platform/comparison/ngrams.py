"""The n-grams in which one output most outdoes another, as MT-ComparEval lists them.

An n-gram is confirmed as often as BLEU would count it a match, and unconfirmed beyond that.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from yakugo.metrics.definitions.bleu import ORDERS

LISTED = 10
_LINES_AT_ONCE = 2000

Listing = list[tuple[list[str], int]]
"""N-grams, as their tokens, each with how many more of it one output has than the other."""
Tokenize = Callable[[Sequence[str]], list[list[str]]]


class NgramGains(NamedTuple):
    """Of one order, with a listing for each output."""

    confirmed: tuple[Listing, Listing]
    unconfirmed: tuple[Listing, Listing]


def ngram_gains(texts: Sequence[Sequence[str]], tokenize: Tokenize) -> list[NgramGains]:
    """`texts` holds the lines of two outputs, then those of each reference."""
    words, tokens, lengths = _numbered(list(chain(*texts)), tokenize)
    text, sentence = np.divmod(np.repeat(np.arange(len(lengths)), lengths), len(texts[0]) or 1)
    room = np.repeat(np.cumsum(lengths), lengths) - np.arange(len(tokens))
    starts, ngrams = np.arange(len(tokens)), np.zeros(len(tokens), int)

    def listing(excess: np.ndarray) -> Listing:
        ahead = np.flatnonzero(excess > 0)
        most = ahead[np.argsort(-excess[ahead], kind="stable")[:LISTED]]
        spans = (tokens[start : start + order] for start in examples[most])
        spelled = ([words[token] for token in span] for span in spans)
        return list(zip(spelled, excess[most].astype(int).tolist(), strict=True))

    gains = []
    for order in range(1, ORDERS + 1):
        fits = room[starts] >= order
        starts = starts[fits]
        keys = ngrams[fits] * len(words) + tokens[starts + order - 1]
        distinct, ngrams = np.unique(keys, return_inverse=True)
        examples = np.empty(len(distinct), int)
        examples[ngrams] = starts
        confirmed, written = _leads(ngrams, sentence[starts], text[starts], len(texts))
        unconfirmed = written - confirmed
        gains.append(NgramGains(*((listing(x), listing(-x)) for x in (confirmed, unconfirmed))))
    return gains


def _numbered(lines: list[str], tokenize: Tokenize) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct tokens, all the lines' tokens by number, and each line's length."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens: list[int] = []
    lengths: list[int] = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        tokenized = tokenize(lines[start : start + _LINES_AT_ONCE])
        tokens += map(numbers.__getitem__, chain.from_iterable(tokenized))
        lengths += map(len, tokenized)
    return list(numbers), np.array(tokens, int), np.array(lengths, int)


def _leads(
    ngrams: np.ndarray, sentence: np.ndarray, text: np.ndarray, texts: int
) -> tuple[np.ndarray, np.ndarray]:
    """By n-gram, how many more the first output has than the second: confirmed, and in all."""
    sentences = sentence.max(initial=0) + 1
    cells, cell = np.unique(ngrams * sentences + sentence, return_inverse=True)
    a, b, *references = (np.bincount(cell[text == n], minlength=len(cells)) for n in range(texts))
    allowed, ngram = np.max(references, axis=0), cells // sentences
    confirmed = np.minimum(a, allowed) - np.minimum(b, allowed)
    return np.bincount(ngram, confirmed), np.bincount(ngram, a - b)
