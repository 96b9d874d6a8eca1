import pytest

from tests.baselines import toy
from yakugo_baselines.training.job import Options


@pytest.fixture
def options(tmp_path):
    corpus = toy.write_tsv(tmp_path / "train.tsv", toy.sentence_pairs(100))
    return Options([corpus], "ja-en", tmp_path / "model", preset="tiny", device="cpu")
