"""The shipped wrapper, on the real `unbabel-comet`, in an environment that has no Yakugo."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from statistics import fmean

import pytest

import yakugo
from tests.conftest import ROOT, require
from yakugo.metrics.command import CommandFailed
from yakugo_learned import comet_command

PYTHON = Path(os.environ.get("YAKUGO_COMET_PYTHON", ROOT / ".venv/comet/bin/python"))
SOURCES = ["金閣寺は足利義満が建てた。", "鴨川は流れる。", "庭には石がある。"]
REFERENCES = [
    ["Kinkaku-ji was built by Yoshimitsu.", "The Kamo River flows.", "The garden has stones."],
    ["Yoshimitsu built the Golden Pavilion.", "", "Stones lie in the garden."],
]
OUTPUT = ["Yoshimitsu erected Kinkaku-ji.", "The river runs.", ""]
PAIRS = [(line, each[line]) for line in range(3) for each in REFERENCES if each[line]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    require(PYTHON.exists(), f"no COMET at {PYTHON}: run make test-models")
    folder = tmp_path_factory.mktemp("comet")
    samples = [{"src": SOURCES[line], "mt": OUTPUT[line], "ref": ref} for line, ref in PAIRS]
    maker = Path(__file__).with_name("comet") / "make_models.py"
    subprocess.run([PYTHON, "-I", maker, folder], input=json.dumps(samples).encode(), check=True)
    return folder


def score(model, *options, source=SOURCES):
    """`-I` keeps Yakugo off the path, however these tests were started."""
    command = shlex.join([str(PYTHON), "-I", comet_command.__file__, str(model), *options])
    report = yakugo.score(
        {"a": OUTPUT}, REFERENCES, None, "en", source=source, metric_commands={"comet": command}
    )
    return report.systems[0].statistics.sentence_scores("comet").tolist()


@pytest.mark.parametrize(
    ("name", "model", "options"),
    [
        ("regression", "regression", []),
        ("referenceless", "referenceless/checkpoints/model.ckpt", []),
        ("unified", "unified", ["--batch-size", "2"]),
        ("unified alone", "unified", ["--no-reference"]),
    ],
)
def test_the_scores_are_comets(folder, name, model, options):
    own = json.loads((folder / "scores.json").read_text())[name]
    lines = [line for line, _ in PAIRS]
    expected = [fmean(s for at, s in zip(lines, own, strict=True) if at == n) for n in range(3)]
    assert len({round(each, 4) for each in expected}) == 3
    assert score(folder / model, *options) == pytest.approx(expected, abs=1e-6)


def test_it_gives_no_score_without_the_source(folder):
    with pytest.raises(CommandFailed, match="COMET needs the source"):
        score(folder / "regression", source=None)
