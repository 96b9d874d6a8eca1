import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from tests.baselines.devices import on_each_device
from tests.baselines.random_models import JAPANESE, own_model, sentences
from yakugo.messages import InputError
from yakugo_baselines import SYSTEMS, Translator
from yakugo_baselines.adapters.ensemble import Ensemble
from yakugo_baselines.adapters.own import OwnAdapter
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.sentences import Sentence

SOURCES = ["京都の寺", "川", "奈良の古い神社"]
PAIRS = [[{"ja": "京都", "en": "Miyako"}], [], [{"ja": "神社", "en": "Jinja"}]]
OWN = [system for system in SYSTEMS.values() if system.reads != "prompt"]
TERMS = [["Miyako"], [], ["Jinja"]]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path, model = tmp_path_factory.mktemp("model"), own_model()
    folder.save(model, path)
    editor = folder.build(replace(model.config, kind="editor"), model.vocabulary)
    folder.save(editor, path / folder.EDITOR)
    return path


@pytest.fixture(scope="module")
def translator(saved):
    return Translator("ja-en", [saved])


@on_each_device
@pytest.mark.parametrize("system", OWN, ids=lambda system: system.name)
def test_each_system_keeps_its_promise(saved, system, device):
    translator = Translator("ja-en", [saved], device=device)

    result = translator.translate(SOURCES, system=system.name, pairs=PAIRS, beam=2)

    assert len(result.outputs) == 3
    assert result.unmet == ({} if system.guarantees_terms else {0: ["Miyako"], 2: ["Jinja"]})
    assert result.warnings == []
    assert (result.device == "CPU") == (device == "cpu")


def test_append_is_plain_with_the_missing_terms_at_the_end(translator):
    plain = translator.translate(SOURCES, TERMS, "plain").outputs

    appended = translator.translate(SOURCES, TERMS, "append").outputs

    assert appended == [" ".join([a, *b]).strip() for a, b in zip(plain, TERMS, strict=True)]


def test_what_the_model_reads_differs_by_system(saved, translator):
    replacing = Translator("ja-en", [saved], inline="replace")
    runs = [
        (translator, "plain"),
        (translator, "leca"),
        (translator, "inline"),
        (replacing, "inline"),
    ]

    outputs = [one.translate(SOURCES, system=name, pairs=PAIRS).outputs for one, name in runs]

    assert len(set(map(tuple, outputs))) >= 3
    assert len({output[1] for output in outputs}) == 1


def test_an_empty_source_keeps_its_place_and_its_terms_are_reported(translator):
    result = translator.translate(["", "川", " "], [[], [], ["Zen"]], "dba")

    assert result.outputs[::2] == ["", "Zen"]
    assert [str(warning)[-9:] for warning in result.warnings] == ["e end: 3."]
    assert translator.translate([], [], "dba").outputs == []


@pytest.mark.parametrize("system", ["append", "leca+dba", "leca+edit", "inline+dba"])
def test_one_of_a_terms_alternatives_is_written(translator, system):
    pairs = [[{"ja": "京都", "en": "Miyako ||| Heian"}]]

    [output] = translator.translate(SOURCES[:1], None, system, pairs=pairs, beam=1).outputs

    assert "miyako" in output.lower()
    assert "heian" not in output.lower()


def test_a_callers_terms_are_cleaned_as_a_files_are(translator):
    [output] = translator.translate(["川"], [[" O\u0304mi\n", ""]], "dba").outputs

    assert "ōmi" in output.lower()


def test_progress_counts_up_and_can_cancel(translator):
    sources, seen = sentences(JAPANESE, 9, ""), []
    translator.translate(sources, system="plain", beam=80, progress=lambda *told: seen.append(told))
    assert seen == [(0, 9), (4, 9), (8, 9), (9, 9)]

    def cancel(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        translator.translate(sources, system="plain", progress=cancel)


@torch.inference_mode()
def test_an_ensemble_averages_probabilities():
    members = [OwnAdapter("", own_model(seed), ("ja", "en"), Mode.plain) for seed in (0, 1)]

    a, b, both = (
        model.start([Sentence("川")], SYSTEMS["plain"]).first().exp()
        for model in (*members, Ensemble(members))
    )

    torch.testing.assert_close(both, (a + b) / 2)


def test_an_ensemble_of_one_model_twice_is_that_model(saved, translator):
    twice = Translator("ja-en", [saved, saved]).translate(SOURCES, TERMS)

    assert twice.outputs == translator.translate(SOURCES, TERMS).outputs


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda path: Translator("de-en", [path]), "translates ja-en, en-ja, not de-en"),
        (lambda path: Translator("ja-en", [path / "typo"]), "There is no model folder"),
        (lambda path: Translator("ja-en", [path / folder.EDITOR]), "is a post-editor"),
        (lambda path: Translator("ja-en", [path], prefix="translate:"), "takes no prefix"),
        (lambda path: Translator("ja-en", [path], device="gpu"), "no device “gpu”"),
        (lambda path: Translator("ja-en", [path, own_model(size=310)]), "different vocabularies"),
    ],
)
def test_models_that_are_refused(saved, attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt(saved)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"system": "best"}, "Choose from plain, append"),
        ({"system": "inline", "terms": TERMS}, "not trained to read inline terms"),
        ({"system": "leca+edit"}, "has no post-editor"),
        ({"beam": 0}, "from 1 to 100"),
        ({"terms": TERMS[:2]}, "for each of the 3 sources"),
        ({"terms": ["a", "b", "c"]}, "a list of terms for each"),
    ],
)
def test_requests_that_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Translator("ja-en", [own_model(inline=False)]).translate(SOURCES, **options)


def test_inline_says_that_it_needs_pairs(translator):
    with pytest.raises(InputError, match="inline needs term pairs"):
        translator.translate(SOURCES, TERMS, "inline")


def test_threads_share_out_the_batches_and_change_no_output(translator):
    sources, threads = sentences(JAPANESE, 12, ""), torch.get_num_threads()
    terms = [["Miyako"]] * len(sources)
    alone = translator.translate(sources, terms).outputs
    torch.set_num_threads(3)
    try:
        assert translator.translate(sources, terms).outputs == alone
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)


def test_any_spelling_of_the_models_pair_serves(saved, translator):
    outputs = Translator("Japanese-en_GB", [saved]).translate(SOURCES, pairs=PAIRS).outputs

    assert outputs == translator.translate(SOURCES, TERMS).outputs


def test_a_gpu_that_torch_cannot_use_is_named(saved, tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)

    [warning] = Translator("ja-en", [saved]).translate(["川"]).warnings

    assert "cannot use it" in str(warning)
    assert Translator("ja-en", [saved], device="cpu").translate(["川"]).warnings == []


def test_the_translator_and_the_models_on_offer_are_known_without_torch():
    code = "import sys, yakugo_baselines.translator; sys.exit('torch' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
