import tracemalloc

import pytest

from tests.baselines import toy
from yakugo.messages import InputError
from yakugo_baselines.training.corpus import Corpus


def test_held_out_pairs_leave_the_corpus():
    pairs = list(toy.sentence_pairs(10))
    corpus = Corpus(pairs, toy.LANGUAGES)
    held = corpus.hold_out(3)
    assert [corpus[index] for index in range(len(corpus))] == pairs[:7]
    assert [held[index] for index in range(len(held))] == pairs[7:]
    assert corpus.digest() == Corpus(pairs[:7], toy.LANGUAGES).digest()


def test_a_corpus_takes_little_more_room_than_its_text():
    pairs = list(toy.sentence_pairs(5000))
    tracemalloc.start()
    Corpus(pairs, toy.LANGUAGES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.5 * sum(len((ja + en).encode()) for ja, en in pairs)


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_pairs_are_refused(count):
    with pytest.raises(InputError, match="sentence pairs"):
        Corpus(toy.sentence_pairs(count), toy.LANGUAGES).hold_out(1)
