import random
from collections import Counter
from functools import reduce
from operator import or_

import pytest

from yakugo.metrics.tokenizers import Tokenizer
from yakugo_platform.comparison.ngrams import LISTED, ngram_gains


def counted(line, order):
    words = line.split()
    return Counter(tuple(words[n : n + order]) for n in range(len(words) - order + 1))


@pytest.mark.parametrize(("seed", "tokenizer"), [(0, "none"), (1, "13a"), (2, "13a")])
def test_gains_equal_plain_counting(seed, tokenizer):
    draw = random.Random(seed)
    texts = [
        [" ".join(draw.choices(["a", "b", "c ,", "( a )"], k=draw.randrange(9))) for _ in range(40)]
        for _ in range(4)
    ]
    written = texts
    if tokenizer == "13a":
        written = [[line.replace(" ,", ",").replace("( a )", "(a)") for line in t] for t in texts]
    for order, gains in enumerate(ngram_gains(written, Tokenizer(tokenizer)), 1):
        confirmed, unconfirmed = [Counter(), Counter()], [Counter(), Counter()]
        for lines in zip(*texts, strict=True):
            allowed = reduce(or_, (counted(line, order) for line in lines[2:]))
            for side in (0, 1):
                confirmed[side] += counted(lines[side], order) & allowed
                unconfirmed[side] += counted(lines[side], order) - allowed
        for listings, counts in zip(gains, (confirmed, unconfirmed), strict=True):
            for side, listing in enumerate(listings):
                lead = counts[side] - counts[1 - side]
                assert [n for _, n in listing] == [n for _, n in lead.most_common(LISTED)]
                assert all(lead[tuple(tokens)] == n for tokens, n in listing)
