import json
import socket

import pytest
from typer.testing import CliRunner

from tests.live import DEMO, LiveSite
from yakugo.commands.submit import app
from yakugo.messages import InputError

OUTPUT = DEMO / "ja-en/systems/Katsura.txt"


@pytest.fixture(scope="module")
def submit(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"))
    site.run("task", "import", DEMO)
    token = site.run("team", "add", "demo", "Arashi")
    with site.serving():
        runner = CliRunner(env={"YAKUGO_URL": site.url, "YAKUGO_TOKEN": token})
        yield lambda *words: runner.invoke(app, list(map(str, words)), catch_exceptions=False)


def test_it_prints_the_score_that_yakugo_score_gives(submit, yakugo_command):
    entry = json.loads(submit(OUTPUT, "--track", "ja-en", "--format", "json").stdout)
    options = ["--ref", "reference.txt", "--terms", "terms.dic", "--lang", "en", "--format", "json"]
    [offline] = json.loads(yakugo_command("score", OUTPUT, *options, cwd=DEMO / "ja-en").stdout)[
        "systems"
    ]
    assert (entry["name"], entry["scores"]["exact_bleu"]) == ("Katsura", offline["exact_bleu"])
    assert f"{offline['exact_bleu']:.2f}" in submit(OUTPUT, "--track", "ja-en").stdout


def test_a_check_shows_near_misses(submit):
    done = submit(OUTPUT, "--track", "ja-en", "--check")
    assert "Exact match" in done.stdout
    assert "(hyphens)" in done.stderr
    assert "Uploaded" not in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([OUTPUT], "Choose a track with --track: .*ja-en"),
        ([OUTPUT, "--track", "ja/zh"], "Tracks: .*ja-en"),
        ([OUTPUT, "--task", "wat"], "Its tasks: demo"),
        ([OUTPUT, "--token", "ykg_wrong"], "does not know this token"),
        ([OUTPUT, "--token", "ykg_…"], "not an API token"),
        ([OUTPUT, "--url", "no-scheme"], "must start with https://"),
        ([DEMO / "task.toml", "--track", "ja-en"], "task.toml: .*60"),
        ([DEMO / "missing.txt"], "Cannot read it"),
    ],
)
def test_a_refusal_names_its_cause(submit, words, cause):
    with pytest.raises(InputError, match=cause):
        submit(*words)


def test_a_site_that_is_down(submit):
    with socket.socket() as deaf, pytest.raises(InputError, match="No answer from"):
        deaf.bind(("127.0.0.1", 0))
        submit(OUTPUT, "--url", f"http://127.0.0.1:{deaf.getsockname()[1]}")
