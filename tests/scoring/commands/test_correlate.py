import csv
import json

import pytest
from typer.testing import CliRunner

from yakugo.commands.correlate import app


@pytest.fixture
def table(tmp_path):
    rows = [f"S{i},{'ja-en' if i < 6 else 'en-ja'},{i},{i % 3},{50 + i}" for i in range(9)]
    path = tmp_path / "systems.csv"
    path.write_text("\n".join(["system,track,bleu,chrf,da", *rows, "HREF,ja-en,100,100,40"]))
    return str(path)


def test_json_is_alone_on_standard_output(yakugo_command, table):
    result = yakugo_command("correlate", table, "--human", "da", "--format", "json")
    bleu = json.loads(result.stdout)["metrics"][0]
    assert (bleu["name"], bleu["n"], bleu["spearman"]) == ("bleu", 9, pytest.approx(1))
    assert "Left out as the reference: HREF" in result.stderr


def test_each_track_stands_beside_the_pooled_figure(table):
    printed = CliRunner().invoke(app, [table, "--human", "da", "--format", "csv"]).stdout
    rows = [row for row in csv.DictReader(printed.splitlines()) if row["name"] == "bleu"]
    assert [(row["track"], bool(row["spearman_low"]), row["note"]) for row in rows] == [
        ("pooled", True, ""),
        ("ja-en", True, ""),
        ("en-ja", False, "too few to judge"),
    ]


def test_the_default_output_holds_the_paired_tests(table):
    assert "Lead in Spearman" in CliRunner().invoke(app, [table, "--human", "da"]).stdout


def test_too_few_systems_are_shown_as_points(table):
    options = [part for i in range(4) for part in ("--leave-out", f"S{i}")]
    printed = CliRunner().invoke(app, [table, "--human", "da", *options]).stdout
    assert "too few to judge" in printed
    assert printed.splitlines()[-1].split() == ["en-ja", "S8", "58.000", "8.000", "2.000"]


def test_a_misspelt_system_is_refused(table):
    result = CliRunner().invoke(app, [table, "--human", "da", "--leave-out", "S99"])
    assert "No system is called “S99”" in str(result.exception)
