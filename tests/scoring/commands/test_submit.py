import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from typer.testing import CliRunner

from tests.live import DEMO, LiveSite
from yakugo.commands import client
from yakugo.commands.submit import app
from yakugo.messages import InputError

OUTPUT = DEMO / "ja-en/systems/Katsura.txt"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"))
    site.run("task", "import", DEMO)
    site.token = site.run("team", "add", "demo", "Arashi")
    with site.serving():
        yield site


@pytest.fixture
def submit(site):
    runner = CliRunner(env={"YAKUGO_URL": site.url, "YAKUGO_TOKEN": site.token})
    return lambda *words: runner.invoke(app, list(map(str, words)), catch_exceptions=False)


def test_it_prints_the_score_that_yakugo_score_gives(submit, yakugo_command):
    entry = json.loads(submit(OUTPUT, "--track", "ja-en", "--format", "json").stdout)
    options = ["--ref", "reference.txt", "--terms", "terms.dic", "--lang", "en", "--format", "json"]
    [offline] = json.loads(yakugo_command("score", OUTPUT, *options, cwd=DEMO / "ja-en").stdout)[
        "systems"
    ]
    assert entry["name"] == "Katsura"
    assert entry["scores"]["exact_bleu"] == round(offline["exact_bleu"], 2)
    assert f"{offline['exact_bleu']:.2f}" in submit(OUTPUT, "--track", "ja-en").stdout


def test_a_check_shows_every_near_miss(submit, tmp_path):
    spaced = tmp_path / "spaced.txt"
    reference = (DEMO / "ja-en/reference.txt").read_text(encoding="utf-8")
    spaced.write_text(reference.replace("-", " - ").replace("Kyoto", "town"), encoding="utf-8")
    check = spaced, "--track", "ja-en", "--check"
    report, done = json.loads(submit(*check, "--format", "json").stdout), submit(*check)
    assert "Exact match" in done.stdout and "Uploaded" not in done.stderr
    assert done.stderr.count("for the term") == report["near_misses"] > 10
    rows = submit(*check, "--failures", "--format", "csv").stdout.splitlines()[1:]
    others = len(report["misses"]) - report["near_misses"]
    assert [row.endswith(",,") for row in rows] == [False] * report["near_misses"] + [True] * others


def test_scores_are_printed_with_no_more_decimals_than_were_given(submit):
    row = submit(OUTPUT, "--track", "ja-en").stdout.splitlines()[2].split()
    assert {len(figure.partition(".")[2]) for figure in row[1:]} == {2}


def test_an_upload_whose_answers_are_lost_is_stored_once(submit, site, monkeypatch):
    monkeypatch.setattr(client, "RETRY_PAUSES", [0] * 6)
    monkeypatch.setattr(client, "TIMEOUT", 1.5)
    losses, answers, over = ["hang up", "bad gateway", "fall silent"], [], threading.Event()

    class LossyProxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            answer = httpx.post(site.url + self.path, content=body, headers=self.headers.items())
            answers.append(answer)
            match losses.pop(0) if losses else None:
                case "bad gateway":
                    self.send_error(502)
                case "fall silent":
                    over.wait()
                case None:
                    self.send_response(answer.status_code)
                    self.end_headers()
                    self.wfile.write(answer.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), LossyProxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        place = "--url", f"http://127.0.0.1:{proxy.server_port}", "--task", "demo"
        done = submit(OUTPUT, *place, "--track", "ja-en", "--name", "Lost", "--wait", "0")
        over.set()
        proxy.shutdown()
    assert "Uploaded to ja-en" in done.stderr and not losses
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1
    listed = client.Site(site.url, site.token).call("GET", "tasks", "demo", "submissions")
    assert [entry["name"] for entry in listed["submissions"]].count("Lost") == 1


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


@pytest.fixture
def several(site, tmp_path):
    """Uploads the demo's two tracks, and returns the result and how many entries it made."""
    named, unnamed = tmp_path / "Arashi.jaen.txt", tmp_path / "output.txt"
    named.write_bytes(OUTPUT.read_bytes())
    unnamed.write_bytes((DEMO / "en-ja/reference.txt").read_bytes())
    runner = CliRunner(env={"YAKUGO_URL": site.url, "YAKUGO_TOKEN": site.token})

    def count():
        listed = client.Site(site.url, site.token).call("GET", "tasks", "demo", "submissions")
        return len(listed["submissions"])

    def run(*words, typed=""):
        before = count()
        done = runner.invoke(app, list(map(str, [named, unnamed, *words])), input=typed)
        return done, count() - before

    return run


def test_several_files_are_shown_then_uploaded_and_scored(several):
    done, made = several("--format", "csv", typed="y\n")
    assert made == 2 and done.stderr.index("contents") < done.stderr.index("Upload these 2")
    assert [row.split(",")[:2] for row in done.stdout.splitlines()] == [
        ["track", "name"],
        ["ja-en", "Arashi.jaen"],
        ["en-ja", "output"],
    ]


def test_a_file_without_a_track_is_asked_about_and_the_matching_can_change(several):
    done, made = several(DEMO / "task.toml", "--wait", "0", typed="-\nc\n-\n\ny\n")
    assert "fits no track" in done.stderr
    assert made == 1 and "Uploaded to en-ja" in done.stderr


@pytest.mark.parametrize(
    ("words", "typed", "cause"),
    [
        ([], "", "add --yes"),
        ([], "\n", "No file was uploaded."),
        ([DEMO / "task.toml", "--yes"], "", "task.toml with --to"),
        (["--to", "output.txt=ja-en", "--to", "Arashi.jaen.txt=en-ja", "--yes"], "", "--anyway"),
        (["--to", "output.txt=ja-en", "--to", "Arashi.jaen.txt=ja-en"], "y\n", "refused"),
        (["--to", "other.txt=ja-en"], "y\n", "one of the files"),
        (["--track", "ja-en"], "y\n", "--track is for one file"),
    ],
)
def test_several_files_are_not_uploaded_in_doubt(several, words, typed, cause):
    done, made = several(*words, typed=typed)
    assert made == 0 and cause in str(done.exception)


def test_several_files_can_be_checked(several):
    done, made = several("--check", "--format", "json")
    assert made == 0 and [each["track"] for each in json.loads(done.stdout)] == ["ja-en", "en-ja"]
