from dataclasses import replace

import pytest
import torch

from tests.baselines import toy
from tests.baselines.random_models import save_hub_model
from yakugo.messages import InputError
from yakugo_baselines import Translator
from yakugo_baselines.catalog import describe
from yakugo_baselines.model.pretrained import load_pretrained
from yakugo_baselines.training.job import Job, Options
from yakugo_baselines.training.trainer import Budget

pytestmark = pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")


def options_for(family, path):
    corpus = toy.write_tsv(path / "train.tsv", [("京都の寺", "a temple near Kyoto")] * 8)
    base = str(save_hub_model(family, path / "base"))
    return Options([corpus], "ja-en", path / "tuned", base=base, prefix="a", device="cpu")


@pytest.mark.parametrize("family", ["t5", "marian", "nllb", "mbart"])
def test_a_tuned_model_is_a_hub_folder_that_reads_terms(tmp_path, family):
    options = options_for(family, tmp_path)

    [_] = Job(options).run(Budget(600, 1))

    before, after = (load_pretrained(str(one)).network for one in (options.base, options.out))
    changed = [
        name
        for name, weights in after.named_parameters()
        if not torch.equal(weights, before.get_parameter(name))
    ]
    assert changed
    assert all("attention" in name.lower() or "attn" in name for name in changed)
    result = Translator("ja-en", [options.out]).translate(["川"], [["river"]], beam=1)
    assert (result.system, result.unmet) == ("leca+dba", {})
    assert "leca" in describe(str(options.out)).systems
    assert "`base`" in (options.out / "README.md").read_text()


def test_tuning_lowers_the_loss_and_goes_on_after_a_kill(tmp_path):
    options = options_for("marian", tmp_path)
    first = next(Job(options).run(Budget(600, 1))).loss

    job = Job(options)
    losses = [progress.loss for progress in job.run(Budget(600, 6))]

    assert (len(losses), job.trainer.progress.steps) == (5, 6)
    assert losses[-1] < first
    with pytest.raises(InputError, match="another --prefix"):
        Job(replace(options, prefix="the"))
    with pytest.raises(InputError, match="translates ja-en, not en-ja"):
        Translator("en-ja", [options.out])
