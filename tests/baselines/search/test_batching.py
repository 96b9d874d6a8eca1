import pytest
import torch

from yakugo.messages import InputError
from yakugo_baselines.search.batching import Budget, Footprint, Size, batches, in_batches

SIZES = {index: Size(5, 40, 40) for index in range(4000)}
T5_SMALL, T5_LARGE = Footprint(32_128, 8 * 6 * 512), Footprint(32_128, 8 * 24 * 1024)


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def test_a_larger_model_gets_smaller_batches_that_fit():
    budget = Budget(12_000, 1 << 30, 6 << 30)

    small, large = (len(next(batches(SIZES, model, budget))) for model in (T5_SMALL, T5_LARGE))

    assert large < small / 5
    assert large * 5 * 90 * T5_LARGE.cache_bytes <= budget.memory


def search_within(most, done):
    def search(batch):
        if len(batch) > most:
            raise torch.OutOfMemoryError
        return batch

    sizes = {index: SIZES[index] for index in range(100)}
    in_batches(search, done.extend, sizes, T5_SMALL, torch.device("cpu"))


def test_running_out_of_memory_is_retried_smaller_and_loses_nothing():
    search_within(7, done := [])

    assert sorted(done) == list(range(100))


def test_a_sentence_that_never_fits_is_named():
    with pytest.raises(InputError, match="too little memory for line 1"):
        search_within(0, [])
