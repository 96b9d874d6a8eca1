from dataclasses import replace
from itertools import islice

import pytest
import torch

from tests.baselines import toy
from yakugo.messages import InputError
from yakugo_baselines.model import folder
from yakugo_baselines.training.job import Job
from yakugo_baselines.training.presets import PRESETS
from yakugo_baselines.training.trainer import Budget
from yakugo_baselines.translator import Translator

AN_HOUR = 3600


def finish(options, budget):
    job = Job(options)
    list(job.run(budget))
    return job


def test_a_model_and_its_editor_learn_a_word_list_both_ways(options, tmp_path):
    words = toy.write_tsv(tmp_path / "words.tsv", toy.PEOPLE.items())
    options = replace(options, corpus=[words], dev=[words], glossary=words, both_ways=True)
    options = replace(options, credit="Made up for this test.")
    finish(options, Budget(AN_HOUR, steps=150))
    finish(replace(options, editor=True), Budget(AN_HOUR, steps=3))

    japanese, english = list(toy.PEOPLE), list(toy.PEOPLE.values())
    forwards, backwards = (Translator(pair, [options.out]) for pair in ("ja-en", "en-ja"))
    assert forwards.translate(japanese, system="plain").outputs == english
    assert backwards.translate(english, system="plain").outputs == japanese
    assert forwards.translate(japanese, [["Byodoin"]] * 4, "leca+edit").unmet == {}
    assert folder.load(options.out).config.reads_inline_terms
    for card in (options.out / "README.md", options.out / folder.EDITOR / "README.md"):
        assert "Made up for this test." in card.read_text(encoding="utf-8")


def test_a_run_that_is_cut_short_goes_on_to_the_same_weights(options, tmp_path):
    budget = Budget(AN_HOUR, steps=10)
    whole = finish(replace(options, out=tmp_path / "whole"), budget)
    list(islice(Job(options).run(budget), 5))  # The last checkpoint is at step 4.
    resumed = Job(options)
    assert resumed.trainer.progress.steps == 4
    list(resumed.run(budget))
    torch.testing.assert_close(resumed.model.network.state_dict(), whole.model.network.state_dict())


def test_the_shortest_budget_still_leaves_a_model(options):
    assert finish(options, Budget(seconds=1e-9)).trainer.progress.steps == 1
    assert folder.load(options.out).config.pairs == ("ja-en",)


def test_a_checkpoint_is_not_continued_with_other_settings(options, tmp_path):
    finish(options, Budget(AN_HOUR, steps=1))
    other = toy.write_tsv(tmp_path / "other.tsv", toy.sentence_pairs(100, seed=1))
    for change, cause in [
        ({"corpus": [other]}, "another CORPUS"),
        ({"preset": "cpu"}, "another --preset"),
        ({"both_ways": True}, "another --both-ways"),
        ({"both_ways": True, "editor": True}, "same --pair and --both-ways"),
    ]:
        with pytest.raises(InputError, match=cause):
            Job(replace(options, **change))


def test_a_finished_model_is_never_overwritten(options):
    folder.save(toy.untrained(), options.out)
    with pytest.raises(InputError, match="not empty"):
        Job(options)


def test_a_damaged_checkpoint_is_refused(options):
    options.out.mkdir()
    (options.out / "checkpoint.pt").write_bytes(b"PK")
    with pytest.raises(InputError, match="checkpoint is damaged"):
        Job(options)


def test_validation_takes_the_given_terms(options, tmp_path):
    dev = toy.write_tsv(tmp_path / "dev.tsv", [("僧", "The monk"), ("寺", "A temple")])
    (terms := tmp_path / "dev.dic").write_text("\ntemple\n\n")
    job = Job(replace(options, dev=[dev], dev_terms=terms))
    assert [one.terms for one in job.validation.sets] == [[[], ["temple"]]]
    assert len(job.corpus) == 100


def test_the_big_preset_is_transformer_big():
    shape = PRESETS["big"].shape
    with torch.device("meta"):
        network = folder.Transformer(shape, PRESETS["big"].vocabulary_size)
    assert round(sum(weights.numel() for weights in network.parameters()), -7) == 210_000_000
