import json

import pytest

from yakugo.messages import InputError
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.catalog import default_model, describe


@pytest.mark.parametrize(
    ("pair", "name"),
    [
        (("ja", "en"), "kyoto"),
        (("en", "de"), "opus-mt-en-de"),
        (("en", "zh-TW"), "opus-mt-en-zh"),
        (("th", "ko"), "m2m100_418M"),
    ],
)
def test_the_default_is_the_best_for_the_pair(pair, name):
    assert default_model(pair).short_name == name


def test_a_pair_that_nothing_translates():
    with pytest.raises(InputError, match="No model on offer translates en-bo"):
        default_model(("en", "bo"))


def test_the_listed_languages_are_m2m100s_own():
    from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

    listed = describe("facebook/m2m100_418M").languages

    assert set(listed) ^ set(FAIRSEQ_LANGUAGE_CODES["m2m100"]) == {"ns", "nso"}


def test_a_folder_tells_its_pairs_and_systems(tmp_path):
    assert "leca+edit" in describe(str(BUNDLED_MODEL)).systems
    tasks = {"translation_en_to_ro": {"prefix": "To Romanian: "}}
    config = {"is_encoder_decoder": True, "task_specific_params": tasks}
    (tmp_path / "config.json").write_text(json.dumps(config))

    model = describe(str(tmp_path))

    assert (model.pairs, model.systems) == ((("en", "ro"),), ("plain", "append", "dba", "gbs"))


def test_nothing_is_ruled_out_for_an_unknown_model():
    assert describe("someone/something").translates(("bo", "en"))
    assert describe("someone/something").best_system == "dba"
    assert not describe("Helsinki-NLP/opus-mt-fi-sv").translates(("sv", "fi"))


@pytest.mark.parametrize(("ending", "name"), [("/v1#lab/big", "big"), ("/v1?key=sesame", "server")])
def test_a_servers_name_tells_nothing_of_its_address(ending, name):
    assert describe(f"https://example.org{ending}").short_name == name
