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


@pytest.mark.parametrize("seed", range(5))
def test_gains_equal_plain_counting(seed):
    draw = random.Random(seed)
    texts = [
        [" ".join(draw.choices("abcd", k=draw.randrange(9))) for _ in range(40)] for _ in range(4)
    ]
    for order, gains in enumerate(ngram_gains(texts, Tokenizer("none")), 1):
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
