import json
import subprocess
import sys

import pytest

from tests.baselines.random_models import own_model
from yakugo_baselines.model import folder


@pytest.fixture
def arguments(tmp_path):
    folder.save(own_model(), tmp_path / "model")
    (tmp_path / "source.txt").write_bytes("\ufeff京都の寺\r\n\r\n川\r\n".encode())
    (tmp_path / "terms.dic").write_bytes("Miyako\r\nŌtera\r\n\r\n\r\nKawa\r\n".encode())
    files = ["--src", tmp_path / "source.txt", "--model", tmp_path / "model"]
    return ["translate", *files, "--pair", "JA-EN", "--terms", tmp_path / "terms.dic"]


def test_prints_a_line_for_each_source_line(yakugo_command, arguments):
    finished = yakugo_command(*arguments, "--system", "LeCA+DBA", "--case-sensitive")

    first, second, third, after = finished.stdout.split("\n")
    assert "Miyako" in first
    assert "Ōtera" in first
    assert "Kawa" in third
    assert second == after == ""
    assert "3 meet all their terms" in finished.stderr


def test_a_system_that_needs_terms_says_so(yakugo_command, arguments):
    finished = yakugo_command(*arguments[:-2], "--system", "dba")

    assert finished.returncode == 1
    assert finished.stderr == "Error: dba needs terms. Name their file with --terms.\n"


def test_terms_of_another_length_are_refused(yakugo_command, arguments):
    arguments[-1].write_text("Miyako\n")

    finished = yakugo_command(*arguments)

    assert (finished.returncode, finished.stdout) == (1, "")
    assert "terms.dic: " in finished.stderr


def test_says_how_to_install_torch(arguments):
    code = "import sys; sys.modules['torch'] = None; from yakugo_platform.cli import main; main()"

    finished = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True
    )

    assert finished.returncode == 1
    assert f"{sys.executable} -m pip install " in finished.stderr
    assert "torch>=" in finished.stderr


def test_reads_the_sources_and_terms_of_json_lines(yakugo_command, arguments, tmp_path):
    rows = [
        {"ja": "京都の寺", "en": "A temple in Miyako", "proper": {"京都": "Miyako"}},
        {"ja": "川", "en": "Kawa", "proper": {"川": "Kawa"}},
    ]
    (tmp_path / "source.txt").write_text("".join(f"{json.dumps(row)}\n" for row in rows))

    finished = yakugo_command(*arguments[:-2])

    first, second = finished.stdout.lower().splitlines()
    assert "miyako" in first
    assert "kawa" in second
    assert "2 lines with leca+dba" in finished.stderr
