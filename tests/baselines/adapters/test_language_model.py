import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from tests.baselines.devices import on_each_device
from tests.baselines.random_models import save_language_model
from yakugo.messages import InputError
from yakugo_baselines import SYSTEMS, Translator
from yakugo_baselines.adapters.language_model import LanguageModelAdapter
from yakugo_baselines.model.pretrained import load_pretrained
from yakugo_baselines.sentences import Sentence

FAMILIES = ["llama", "qwen2", "qwen3", "mistral", "gemma3_text", "phi3", "gpt2"]
ASKED = ["Say: a river", "Say: the old shrine near Nara", "Say: b"]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {name: save_language_model(name, tmp_path_factory.mktemp(name)) for name in FAMILIES}


@on_each_device
@pytest.mark.parametrize("family", FAMILIES)
@torch.inference_mode()
def test_steps_equal_the_models_own_forward_pass(folders, family, device):
    loaded = load_pretrained(str(folders[family]))
    loaded.network.to(device)
    sentences = [Sentence(text, chat=[{"role": "user", "content": text}]) for text in ASKED]
    decoder = LanguageModelAdapter(loaded, ("en", "de")).start(sentences, SYSTEMS["prompt"])
    decoder.first()
    tokenizer = AutoTokenizer.from_pretrained(folders[family])
    letters = torch.tensor(tokenizer.convert_tokens_to_ids(list("abcdefgh")), device=device)

    torch.manual_seed(0)
    history = torch.zeros(3, 1, 0, dtype=torch.long, device=device)
    for step, width in enumerate([3, 3, 5, 2, *[3] * 12]):
        kept = torch.tensor([0, 2], device=device) if step == 2 else None
        history = history if kept is None else history[kept]
        origins = torch.randint(history.size(1), (len(history), width), device=device)
        tokens = letters[torch.randint(len(letters), origins.shape)]
        history = torch.cat([history.take_along_dim(origins[..., None], 1), tokens[..., None]], 2)
        found = decoder.next(tokens, origins, kept)

    model = AutoModelForCausalLM.from_pretrained(folders[family]).to(device)
    for text, hypotheses, log_probs in zip(ASKED[::2], history, found, strict=True):
        prompt = tokenizer.encode(f"user: {text}\nassistant: German:", add_special_tokens=False)
        whole = torch.cat([torch.tensor([prompt] * 3, device=device), hypotheses], 1)
        expected = model(whole).logits[:, -1].log_softmax(-1)
        torch.testing.assert_close(log_probs[:, letters], expected[:, letters], atol=1e-3, rtol=0)
        # A line break counts as the end.
        ends = expected[:, [tokenizer.eos_token_id, tokenizer.convert_tokens_to_ids("Ċ")]]
        torch.testing.assert_close(
            log_probs[:, tokenizer.eos_token_id], ends.logsumexp(-1), atol=1e-3, rtol=0
        )


def test_dba_is_the_default_and_meets_every_term(folders):
    result = Translator("en-de", [folders["llama"]]).translate(
        ASKED, [["Fluß"], [], ["寺"]], beam=2
    )

    assert (result.system, result.unmet, result.warnings) == ("prompt+dba", {}, [])


def test_retrying_runs_here_too_and_promises_nothing(folders):
    translator = Translator("en-de", [folders["llama"]])

    result = translator.translate(["a", "b"], [["Fluß"], []], "prompt+retry", beam=1)

    assert result.unmet == {0: ["Fluß"]}


def test_what_a_language_model_cannot_do_is_refused(folders):
    translator = Translator("en-de", [folders["llama"]])

    with pytest.raises(InputError, match=r"can run prompt, prompt\+dba, prompt\+retry"):
        translator.translate(["a"], [["b"]], "dba")
    with pytest.raises(InputError, match="reads 1024 tokens at most"):
        translator.translate(["long " * 200])
