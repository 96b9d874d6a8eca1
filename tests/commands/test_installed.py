"""The wheel, outside the checkout."""

import re
import subprocess
import sys
import zipfile
from itertools import takewhile

import httpx
import pytest

from tests.conftest import ROOT
from tests.live import LiveSite, wait_for


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    return folder


def test_the_wheel_has_the_translations_and_the_model(installed):
    assert list(installed.rglob("django.mo"))
    folders = sorted(path.parent.name for path in installed.rglob("*.safetensors"))
    assert folders == ["editor", "kyoto", "shipped"]


def test_the_demo_runs_from_the_wheel(installed, tmp_path):
    site = LiveSite(tmp_path / "home", PYTHONPATH=str(installed))
    with site.serving(command="demo") as demo:
        printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout))
        assert str(installed) in printed
        for role in ("organiser", "participant"):
            assert re.search(rf"{role} / \w{{16}}", printed)
        board = f"{site.url}/api/v1/tasks/demo/tracks/ja-en/leaderboard"
        wait_for(lambda: len(httpx.get(board, timeout=60).json()["rows"]) == 4)
        assert httpx.get(f"{site.url}/static/yakugo/site.css").status_code == 200
