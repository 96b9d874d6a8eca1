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


@pytest.fixture
def rated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ["ab", "cd", "ef", "gh", "ij", "kl", "mn", "op"]
    lines = [[word + str(line) for word in words] for line in range(24)]
    kept = {(s, line): 8 - s - line * (s + 1) % 4 for s in range(3) for line in range(24)}
    files = {f"s{s}.txt": [" ".join(lines[n][: kept[s, n]]) for n in range(24)] for s in range(3)}
    files["ref.txt"] = map(" ".join, lines)
    files["ratings.csv"] = ["annotator,system,segment,kind,score"] + [
        f"x,s{s},{n + 1},output,{10 * size + n % 7}" for (s, n), size in kept.items()
    ]
    for name, rows in files.items():
        (tmp_path / name).write_text("\n".join(rows))
    return ["s0.txt", "s1.txt", "s2.txt", "--ref=ref.txt", "--lang=en", "--ratings=ratings.csv"]


def test_rated_outputs_give_a_table_by_segment_that_reads_back(rated, tmp_path):
    def printed(*words):
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    assert "Kendall by segment" in printed(*rated)
    (tmp_path / "all.csv").write_text(printed(*rated, "--show=translations", "--format=csv"))
    first, again = (
        json.loads(printed(*words, "--format=json"))["by_segment"][0]["metrics"][1]
        for words in (rated, ["all.csv", "--human=human"])
    )
    assert first["segment_kendall"] > 0.7
    for key in ("name", "soft_pairwise_accuracy", "segment_kendall_interval", "segment_pearson"):
        assert again[key] == pytest.approx(first[key])
    tests = csv.DictReader(printed(*rated, "--show=segment-pairs", "--format=csv").splitlines())
    assert len(list(tests)) == 4 * 3


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ([], "with --human"),
        (["--human=da", "--lang=en"], "outputs with --ratings"),
        (["--ratings=ratings.csv"], "give --ref and --lang"),
        (["--human=da", "--show=segments"], "needs scores by segment"),
    ],
)
def test_what_is_missing_is_named(table, words, refusal):
    assert refusal in str(CliRunner().invoke(app, [table, *words]).exception)


def test_a_metric_is_negated_on_request(table):
    words = [table, "--human=da", "--negate=BLEU", "--format=json"]
    bleu = json.loads(CliRunner().invoke(app, words).stdout)["metrics"][0]
    assert (bleu["name"], bleu["pairwise_accuracy"]) == ("negated_bleu", 0)
