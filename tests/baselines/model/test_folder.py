import json
from random import Random

import pytest
import torch

from tests.baselines import toy
from yakugo.messages import InputError
from yakugo_baselines.model import folder

FILES = [folder.CONFIG, folder.WEIGHTS, folder.VOCABULARY]


@pytest.fixture
def saved(tmp_path):
    folder.save(toy.untrained(), tmp_path)
    return tmp_path


@pytest.mark.parametrize("kind", ["translator", "editor"])
def test_a_saved_model_loads_the_same(tmp_path, kind):
    model = toy.untrained(kind)
    folder.save(model, tmp_path)
    loaded = folder.load(tmp_path)
    assert loaded.config == model.config
    assert loaded.vocabulary.piece_bytes == model.vocabulary.piece_bytes
    for name, weights in loaded.network.state_dict().items():
        assert torch.equal(weights, model.network.state_dict()[name].half().float())


def test_another_format_is_refused_by_number(saved):
    config = saved / folder.CONFIG
    config.write_text(json.dumps(json.loads(config.read_text()) | {"format": 2}))
    with pytest.raises(InputError, match=r"format 2, but .* reads format 1"):
        folder.load(saved)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_is_named(saved, name):
    (saved / name).unlink()
    with pytest.raises(InputError, match=name):
        folder.load(saved)


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_anywhere_is_refused(saved, name):
    content, random = (saved / name).read_bytes(), Random(0)
    for length in [0, *random.sample(range(len(content) // 2), 8)]:
        (saved / name).write_bytes(content[:length])
        with pytest.raises(InputError, match="damaged"):
            folder.load(saved)
