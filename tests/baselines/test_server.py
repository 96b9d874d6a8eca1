"""Failures. tests/models has the same client against a real server."""

import subprocess
import sys
import threading
import time
import traceback

import pytest

from tests.baselines.chat_server import chat_server, completion
from yakugo.messages import InputError
from yakugo_baselines import Translator
from yakugo_baselines.server import SIDE_BY_SIDE

SOURCES = [f"Sentence {number}" for number in range(20)]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with chat_server() as running:
        yield running


def source_of(request):
    return request["messages"][0]["content"].rpartition("English: ")[2]


def translate(server, *arguments, **options):
    return Translator("en-de", [server.url]).translate(*arguments, **options)


def test_requests_run_side_by_side_and_outputs_keep_their_order(server):
    together = threading.Barrier(SIDE_BY_SIDE, timeout=20)
    server.answer = lambda request: (together.wait(), completion(source_of(request).upper()))[1]
    sources = ["", *SOURCES[:SIDE_BY_SIDE], SOURCES[0]]

    result = translate(server, sources)

    assert result.outputs == [source.upper() for source in sources]
    assert result.tokens == {"read": 10 * SIDE_BY_SIDE, "written": 3 * SIDE_BY_SIDE}


def test_a_retry_names_what_is_missing_and_keeps_the_best_answer(server):
    answers = iter(["Ein Auto", "Ein alter Wagen", "Nichts"])
    server.answer = lambda request: completion(next(answers))

    result = translate(server, ["An old red car"], [["Wagen", "rot"]])

    assert (result.system, result.outputs) == ("prompt+retry", ["Ein alter Wagen"])
    assert 'lacks these terms: "rot".' in server.requests[2]["messages"][-1]["content"]
    assert result.tokens["written"] == 9


def test_a_rate_limit_is_waited_out(server):
    server.retry_after, times = 0.3, []

    def answer(request):
        times.append(time.monotonic())
        return (429, {}) if len(times) == 1 else completion("Eins")

    server.answer = answer

    assert translate(server, ["One"]).outputs == ["Eins"]
    assert times[1] - times[0] >= 0.3


def test_after_a_failure_no_answer_is_paid_for_twice(server):
    server.answer = lambda asked: (500, {}) if source_of(asked) == SOURCES[9] else completion("a")
    with pytest.raises(InputError, match="status 500"):
        translate(server, SOURCES)
    server.answer = lambda request: completion("a")

    assert translate(server, SOURCES).outputs == ["a"] * 20
    answered = [source for source in map(source_of, server.requests) if source != SOURCES[9]]
    assert len(answered) == 19


def test_the_command_needs_no_torch_and_goes_on_after_a_kill(server, tmp_path):
    (tmp_path / "source.txt").write_text("\n".join(SOURCES))
    code = "import sys; sys.modules['torch'] = None; from yakugo_platform.cli import main; main()"
    command = [sys.executable, "-c", code, "translate", "--pair", "en-de", "--model", server.url]
    command += ["--src", tmp_path / "source.txt"]
    stalled = threading.Barrier(SIDE_BY_SIDE + 1, timeout=120)
    killed = threading.Event()

    def answer(request):
        if source_of(request) not in SOURCES[:10] and not killed.is_set():
            stalled.wait()
            killed.wait(60)
        return completion("Ein Satz")

    server.answer = answer
    with subprocess.Popen(command) as first:
        stalled.wait()
        first.kill()
    killed.set()
    server.requests.clear()
    second = subprocess.run(command, capture_output=True, text=True)

    assert second.stdout == "Ein Satz\n" * 20
    assert sorted(map(source_of, server.requests)) == SOURCES[10:]
    assert "read 200 tokens and wrote 60" in second.stderr


@pytest.mark.parametrize(
    "first", [(400, {}), completion("<think>Hm", "length"), completion("Ei", "length")]
)
def test_a_model_that_reasons_is_asked_without_our_limits(server, first):
    server.answer = lambda request: first if "max_tokens" in request else completion("Eins")

    assert translate(server, ["One"]).outputs == ["Eins"]


def test_a_model_that_loops_is_stopped_by_the_limit(server):
    server.answer = lambda request: completion("ja " * request["max_tokens"], "length")

    translate(server, ["Yes"])

    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "content",
    ["Eins\ud83d", [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Eins"}]],
    ids=["half a character", "parts"],
)
def test_any_content_is_read_as_text(server, content):
    server.answer = lambda request: completion(content)

    assert translate(server, ["One"]).outputs == ["Eins"]


def test_a_model_that_only_repeats_the_sources_fits_badly(server):
    server.answer = lambda request: completion(source_of(request))

    assert translate(server, SOURCES).fits_badly


def test_an_empty_answer_is_reported(server):
    server.answer = lambda request: completion(None)

    assert "no translation of lines 2." in str(translate(server, ["", "One"]).warnings[0])


@pytest.mark.parametrize("status", [401, 404])
def test_a_key_that_the_server_repeats_is_in_no_message(server, monkeypatch, status):
    monkeypatch.setenv("YAKUGO_API_KEY", "sesame")
    server.answer = lambda request: (status, {"error": {"message": "Bad key sesame"}})

    with pytest.raises(InputError, match=f"status {status}") as refusal:
        translate(server, ["One"])

    assert server.keys == {"Bearer sesame"}
    assert "sesame" not in "".join(traceback.format_exception(refusal.value))


def test_the_users_account_at_openai_goes_to_no_other_server(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "sesame")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: Bearer sesame\nX-Key: sesame")

    translate(server, ["One"])

    assert server.keys == {"Bearer none"}
    assert "sesame" not in server.headers


def test_mistakes_are_named(server):
    server.answer = lambda request: (200, {"hello": "world"})
    with pytest.raises(InputError, match="does not answer as OpenAI's API does"):
        translate(server, ["One"])
    with pytest.raises(InputError, match=r"It can run prompt, prompt\+retry"):
        translate(server, ["One"], [["Eins"]], "prompt+dba")
    with pytest.raises(InputError, match="no password"):
        Translator("en-de", [server.url.replace("//", "//me:sesame@")])
    for url in ("http://127.0.0.1:port/v1", "http://[::1/v1", "http:///v1"):
        with pytest.raises(InputError, match="needs a host"):
            Translator("en-de", [url])
    server.models = ["one", "two"]
    with pytest.raises(InputError, match="It has: one, two"):
        translate(server, ["One"])
