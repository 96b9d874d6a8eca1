import json

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from tests.baselines.devices import on_each_device
from tests.baselines.random_models import save_hub_model
from yakugo.messages import InputError
from yakugo_baselines import SYSTEMS, Translator
from yakugo_baselines.adapters.hub_inputs import HubInputs
from yakugo_baselines.adapters.loading import load_models
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.model.pretrained import load_pretrained
from yakugo_baselines.sentences import Sentence

pytestmark = pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")

# For each family: how its tokeniser names ja and en, and the tokens that open an output.
FAMILIES = {
    "marian": (None, ["<pad>"]),
    "m2m_100": (("ja", "en"), ["</s>", "__en__"]),
    "nllb": (("jpn_Jpan", "eng_Latn"), ["</s>", "eng_Latn"]),
    "mbart": (("ja_XX", "en_XX"), ["en_XX"]),
    "mbart50": (("ja_XX", "en_XX"), ["</s>", "en_XX"]),
    "t5": (None, ["<pad>"]),
    "mt5": (None, ["<pad>"]),
    "bart": (None, ["</s>", "<s>"]),
}
SOURCES = ["京都の寺", "古い神社は奈良に建てられた", "川"]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {name: save_hub_model(name, tmp_path_factory.mktemp(name)) for name in FAMILIES}


@on_each_device
@pytest.mark.parametrize("family", FAMILIES)
@torch.inference_mode()
def test_steps_equal_the_models_own_forward_pass(folders, family, device):
    languages, opening = FAMILIES[family]
    tokenizer = AutoTokenizer.from_pretrained(folders[family])
    if languages:
        tokenizer.src_lang = languages[0]
    model = AutoModelForSeq2SeqLM.from_pretrained(folders[family]).to(device)
    adapter = load_models(
        [folders[family]], ("ja", "en"), None, Mode.plain, torch.device(device), True
    )
    decoder = adapter.start([Sentence(source) for source in SOURCES], SYSTEMS["plain"])
    decoder.first()

    torch.manual_seed(0)
    history = torch.tensor(tokenizer.convert_tokens_to_ids(opening), device=device).repeat(3, 1, 1)
    for step, width in enumerate([3, 3, 5, 2, *[3] * 12]):
        kept = torch.tensor([0, 2], device=device) if step == 2 else None
        history = history if kept is None else history[kept]
        origins = torch.randint(history.size(1), (len(history), width), device=device)
        tokens = torch.randint(4, 40, origins.shape, device=device)
        history = torch.cat([history.take_along_dim(origins[..., None], 1), tokens[..., None]], 2)
        found = decoder.next(tokens, origins, kept)

    for source, hypotheses, log_probs in zip(SOURCES[::2], history, found, strict=True):
        batch = tokenizer([source] * 3, return_tensors="pt").to(device)
        expected = (
            model(batch.input_ids, decoder_input_ids=hypotheses).logits[:, -1].log_softmax(-1)
        )
        expected[:, tokenizer.pad_token_id] = -torch.inf
        likely, tokens = expected.topk(5)
        torch.testing.assert_close(log_probs.gather(1, tokens), likely, atol=0.001, rtol=0)


@on_each_device
@pytest.mark.parametrize("family", FAMILIES)
def test_dba_meets_terms_that_the_vocabulary_lacks(folders, family, device):
    terms = [["Kyoto", "old temple"], ["Är ２"], []]

    result = Translator("ja-en", [folders[family]], device=device).translate(SOURCES, terms, "dba")

    assert (result.unmet, result.warnings) == ({}, [])
    assert "Är ２" in result.outputs[1].replace("R", "r")


@pytest.mark.parametrize("family", ["marian", "m2m_100", "mbart", "bart"])
def test_more_text_than_the_model_has_positions(folders, family):
    translator = Translator("ja-en", [folders[family]])

    result = translator.translate(["川", "京都 " * 60], [["zq " * 16 + "z"], []], "dba", beam=2)

    assert result.unmet == {}
    assert "first 48 tokens of these lines: 2." in str(result.warnings[0])


def test_a_language_that_the_model_lacks(folders):
    with pytest.raises(InputError, match=r"no language xx\. It has .*ja"):
        Translator("ja-xx", [folders["mbart50"]])


@pytest.mark.parametrize(
    ("family", "language", "token"),
    [
        ("nllb", "fr", "fra_Latn"),
        ("nllb", "zh", "zho_Hans"),
        ("nllb", "zh-TW", "zho_Hant"),
        ("nllb", "ar", "arb_Arab"),
        ("nllb", "th", "tha_Thai"),
        ("nllb", "yue", "yue_Hant"),
        ("mbart50", "cs", "cs_CZ"),
        ("mbart50", "pt-BR", "pt_XX"),
        ("mbart50", "zh", "zh_CN"),
        ("m2m_100", "ko", "__ko__"),
        ("m2m_100", "fil", "__tl__"),
        ("m2m_100", "nso", "__ns__"),
    ],
)
def test_an_output_opens_with_the_models_own_name_for_its_language(
    folders, family, language, token
):
    model = load_pretrained(str(folders[family]))

    opening = HubInputs(model, ("en", language), None).opening

    assert model.tokenizer.convert_ids_to_tokens(opening)[-1] == token


def test_a_multilingual_marian_is_told_its_target(folders):
    model = load_pretrained(str(folders["marian"]))
    model.tokenizer.add_tokens([">>jpn<<", ">>cmn_Hans<<", ">>cmn_Hant<<"])

    prefixes = [HubInputs(model, ("en", target), None).prefix for target in ("ja", "zh-TW")]

    assert prefixes == [">>jpn<< ", ">>cmn_Hant<< "]
    with pytest.raises(InputError, match="no language ko"):
        HubInputs(model, ("en", "ko"), None)


def test_a_bilingual_marian_refuses_another_pair(folders):
    model = load_pretrained(str(folders["marian"]))
    model.tokenizer.init_kwargs |= {"source_lang": "en", "target_lang": "de"}

    with pytest.raises(InputError, match="translates en-de, not de-en"):
        HubInputs(model, ("de", "en"), None)


def test_the_default_system_suits_the_model_and_the_terms(folders):
    translator = Translator("ja-en", [folders["t5"]])

    assert translator.translate(["川"], [["river"]], beam=1).system == "dba"
    assert translator.translate(["川"], beam=1).system == "plain"


def test_a_system_that_reads_terms_needs_our_model(folders):
    with pytest.raises(InputError, match="can run plain, append, dba, gbs"):
        Translator("ja-en", [folders["t5"]]).translate(["川"], [["river"]], "leca+dba")


def test_a_models_own_code_is_not_run(tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))

    with pytest.raises(InputError, match="without its own code"):
        Translator("ja-en", [tmp_path])
    assert not (tmp_path / "ran").exists()
