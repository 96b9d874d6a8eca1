"""A real language model: under our own search, and behind a real OpenAI-compatible server."""

import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from transformers import AutoModelForCausalLM, AutoTokenizer

from tests.live import wait_for
from tests.platform.conftest import *  # noqa: F403
from tests.platform.world import run_jobs
from yakugo_baselines import Translator
from yakugo_baselines.prompts import DEFAULT_PROMPT, ask
from yakugo_baselines.sentences import Sentence

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SOURCES, TERMS = ["The house is old.", "I like my small dog."], [["bâtiment"], ["toutou"]]


@pytest.fixture(scope="module")
def translator():
    return Translator("en-fr", [MODEL])


def test_a_beam_of_one_is_what_transformers_generates(translator):
    tokenizer, model = (
        AutoTokenizer.from_pretrained(MODEL),
        AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32"),
    )
    chat = ask(Sentence(SOURCES[0]), DEFAULT_PROMPT, ("en", "fr")).chat
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
    prompt = tokenizer(f"{text}French:", return_tensors="pt")
    tokens = model.generate(**prompt, max_new_tokens=20)[0, prompt.input_ids.size(1) :]

    outputs = translator.translate(SOURCES, beam=1).outputs

    assert outputs[0] == tokenizer.decode(tokens, skip_special_tokens=True).splitlines()[0].strip()


def test_the_search_itself_meets_every_term(translator):
    result = translator.translate(SOURCES, TERMS, beam=3)

    assert (result.system, result.unmet, result.warnings) == ("prompt+dba", {}, [])


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program, base = Path(sys.executable).with_name("transformers"), f"http://127.0.0.1:{port}"
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]

    def is_up():
        assert server.poll() is None
        try:
            return httpx.get(f"{base}/health").is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen([program, "serve", MODEL, *options]) as server:
        try:
            wait_for(is_up, 180)
            yield f"{base}/v1#{MODEL}"
        finally:
            server.kill()


def test_the_command_asks_a_real_server_and_asks_again(url, yakugo_command, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "source.txt").write_text("\n".join(SOURCES))
    (tmp_path / "terms.dic").write_text("bâtiment\n\ntoutou\n", encoding="utf-8")
    files = ["--src", tmp_path / "source.txt", "--terms", tmp_path / "terms.dic"]

    finished = yakugo_command("translate", *files, "--pair", "en-fr", "--model", url)

    assert finished.returncode == 0, finished.stderr
    assert [bool(line) for line in finished.stdout.splitlines()] == [True, True]
    assert "with prompt+retry" in finished.stderr
    assert "The server read" in finished.stderr


def test_the_site_ranks_a_real_servers_output(url, settings, organiser, test_set, client_of):
    settings.BASELINE_MODELS = [f"smol={url}"]
    fields = {"model_names": "smol", "systems": "prompt", "beam": 5, "may_leave_site": "on"}

    client_of(organiser).post("/tasks/kyoto/organise/baselines/", fields)
    run_jobs()

    entry = test_set.submissions.valid().get()
    assert entry.name == "prompt (smol)"
    assert entry.baseline["tokens"]["read"] > 100
    assert all(entry.upload.lines)
