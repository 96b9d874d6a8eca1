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
    assert finished.stderr.endswith("Install it: pip install 'yakugo[baselines]'.\n")
