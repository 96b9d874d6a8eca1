"""The published tables of WMT25's terminology task, from its files as they are."""

import csv
import json
import lzma
from statistics import mean

import pytest


def published(folder):
    return list(csv.DictReader((folder / "published.csv").read_text().splitlines()))


def systems(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["systems"]


@pytest.mark.parametrize(("language", "tolerance"), [("de", 0.3), ("ru", 0.9)])
def test_the_sentence_tracks(yakugo_command, data, language, tolerance):
    folder = data / "wmt25" / f"en-{language}"
    rows = published(folder)
    done = yakugo_command(
        *("score", *(folder / row["mode"] / f"{row['name']}.jsonl" for row in rows)),
        *("--ref", folder / "reference.jsonl", "--lang", language),
        *("--preset", "wmt25", "--format", "json"),
    )
    pairs = list(zip(systems(done), rows, strict=True))
    assert len(pairs) == 52
    for key in ("bleu", "chrf++"):
        assert max(abs(system[key] - float(row[key])) for system, row in pairs) < 0.001
    assert mean(abs(s["term_recall"] - float(row["accuracy"])) for s, row in pairs) < tolerance


def test_the_documents(yakugo_command, data, tmp_path):
    folder = data / "wmt25" / "documents-en-zh"
    for packed in folder.rglob("*.xz"):
        (tmp_path / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
    rows = published(folder)
    done = yakugo_command(
        *("score", *(f"{row['name']}.jsonl" for row in rows), "--ref", "reference.jsonl"),
        *("--lang", "zh", "--metric", "chrf++", "--metric", "term-success", "--format", "json"),
        cwd=tmp_path,
    )
    for system, row in zip(systems(done), rows, strict=True):
        assert system["chrf++"] == pytest.approx(float(row["chrf++"]), abs=0.001)
        assert system["term_success"] == pytest.approx(float(row["accuracy"]), abs=0.05)
