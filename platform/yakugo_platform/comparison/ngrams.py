"""The n-grams in which one output most outdoes another, as MT-ComparEval lists them.

An n-gram is confirmed as often as BLEU would count it a match, and unconfirmed beyond that.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from yakugo.metrics.definitions.bleu import ORDERS
from yakugo.metrics.tokenizers import Tokenizer

LISTED = 10
_LINES_AT_ONCE = 200

Listing = list[tuple[list[str], int]]
"""N-grams, as their tokens, each with how many more of it one output has than the other."""
Tokenize = Callable[[Sequence[str]], list[list[str]]]
Numbered = tuple[list[str], np.ndarray, np.ndarray]
"""The distinct tokens, all the lines' tokens by number, and each line's length."""


class NgramGains(NamedTuple):
    """Of one order, with a listing for each output."""

    confirmed: tuple[Listing, Listing]
    unconfirmed: tuple[Listing, Listing]


def ngram_gains(texts: Sequence[Sequence[str]], tokenize: Tokenizer) -> list[NgramGains]:
    """`texts` holds the lines of two outputs, then those of each reference."""
    words, tokens, lengths = _tokenized(list(chain(*zip(*texts, strict=True))), tokenize)
    lines = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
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
        keys, starts = _sorted(ngrams[fits] * len(words) + tokens[starts + order - 1], starts)
        is_first = _changes(keys)
        ngrams, examples = np.cumsum(is_first) - 1, starts[is_first]
        confirmed, written = _leads(ngrams, is_first, lines[starts], len(texts))
        unconfirmed = written - confirmed
        gains.append(NgramGains(*((listing(x), listing(-x)) for x in (confirmed, unconfirmed))))
    return gains


def _tokenized(lines: list[str], tokenize: Tokenizer) -> Numbered:
    """Where it can, it numbers the words between spaces, and tokenises only the distinct ones."""
    if not tokenize.takes_words_alone:
        return _numbered(lines, tokenize)
    words, text, lengths = _numbered(lines, lambda some: list(map(str.split, some)))
    distinct, tokens, sizes = _numbered(words, tokenize)
    ends = np.append(0, np.cumsum(sizes[text]))
    places = np.repeat(np.cumsum(sizes)[text] - ends[1:], sizes[text]) + np.arange(ends[-1])
    return distinct, tokens[places], np.diff(ends[np.cumsum(lengths)], prepend=0)


def _numbered(lines: list[str], tokenize: Tokenize) -> Numbered:
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens: list[int] = []
    lengths: list[int] = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        tokenized = tokenize(lines[start : start + _LINES_AT_ONCE])
        tokens += map(numbers.__getitem__, chain.from_iterable(tokenized))
        lengths += map(len, tokenized)
    return list(numbers), np.array(tokens, np.int32), np.array(lengths, int)


def _sorted(keys: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By key, then by start. Sorting both in one integer is several times faster than `lexsort`."""
    bits = int(starts.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.lexsort((starts, keys))
        return keys[order], starts[order]
    packed = np.sort(keys << bits | starts)
    return packed >> bits, packed & (1 << bits) - 1


def _changes(values: np.ndarray) -> np.ndarray:
    """Whether each value starts a run."""
    return np.diff(values, prepend=-1) != 0


def _leads(
    ngrams: np.ndarray, is_first: np.ndarray, lines: np.ndarray, texts: int
) -> tuple[np.ndarray, np.ndarray]:
    """By n-gram, how many more the first output has than the second: confirmed, and in all."""
    sentence = lines // texts
    is_cell = is_first | _changes(sentence)
    ngram, cell = ngrams[is_cell], np.cumsum(is_cell) - 1
    counts = np.bincount(
        (lines - sentence * texts) * np.int64(len(ngram)) + cell, minlength=texts * len(ngram)
    )
    a, b, *references = counts.reshape(texts, len(ngram))
    allowed = np.max(references, axis=0)
    confirmed = np.minimum(a, allowed) - np.minimum(b, allowed)
    return np.bincount(ngram, confirmed), np.bincount(ngram, a - b)
