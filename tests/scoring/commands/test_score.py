import csv
import json

import pytest

REFERENCE = "ＸＹＺ装置で温度を測定した。\n金閣寺は京都にある寺である。\n"


@pytest.fixture
def score(yakugo_command, tmp_path):
    """Runs the command beside a small Japanese test set and two outputs."""
    files = {
        "ref.txt": REFERENCE,
        "terms.dic": "ＸＹＺ装置\n\n金閣寺\n\n",
        "good.txt": REFERENCE,
        "=50%_x.txt": "XYZ装置で温度を測定した。\n銀閣寺は京都にある寺である。\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    test_set = ["--ref", "ref.txt", "--terms", "terms.dic", "--lang", "ja"]
    return lambda *arguments: yakugo_command("score", *arguments, *test_set, cwd=tmp_path)


@pytest.mark.parametrize("track", ["en-ja", "ja-en"])
def test_every_wmt21_system_scores_as_expected(yakugo_command, data, track):
    folder = data / "wmt21" / track
    rows = list(csv.DictReader((folder / "expected.csv").read_text().splitlines()))
    done = yakugo_command(
        *("score", *(folder / "systems" / f"{row['name']}.txt" for row in rows)),
        *("--ref", folder / "reference.txt", "--terms", folder / "terms.dic"),
        *(
            "--src",
            folder / "source.txt",
            "--lang",
            track[3:],
            "--significance",
            "--format",
            "json",
        ),
    )
    result = json.loads(done.stdout)
    for system, row in zip(result["systems"], rows, strict=True):
        expected = {key: float(row[key]) for key in row.keys() - {"name", "bleu_char"}}
        assert system["name"] == row["name"]
        assert {key: system[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    official = [pair for pair in result["pairs"] if pair["metric"] == "exact_bleu"]
    assert len(official) == len(rows) * (len(rows) - 1) / 2


def test_the_table_is_ranked_and_shows_near_misses(score):
    lines = score("=50%_x.txt", "good.txt").stdout.splitlines()
    assert [line.split()[:2] for line in lines[2:4]] == [["good", "100.00"], ["=50%_x", "0.00"]]
    assert lines[5].startswith("Signature: nrefs:1|tok:ja-mecab")
    assert lines[-1].endswith("width 1  line 1: “XYZ装置” for “ＸＹＺ装置”")


def test_failures_are_listed_with_their_causes(score):
    assert score("=50%_x.txt", "--failures", "--format", "csv").stdout.splitlines()[1:] == [
        "'=50%_x,1,ＸＹＺ装置,XYZ装置,width",
        "'=50%_x,2,金閣寺,,absent",
    ]


def test_csv_has_extra_metrics_and_ranks(score):
    done = score(
        "good.txt", "--format", "csv", "--metric", "RIBES,window-overlap", "--significance"
    )
    [row] = csv.DictReader(done.stdout.splitlines())
    assert (row["ribes"], row["window_overlap_low"], row["rank"]) == ("100.0", "100.0", "1")


def test_latex_keeps_a_name_as_text(score):
    assert r"=50\%\_x & 0.00" in score("=50%_x.txt", "--format", "latex").stdout


def test_an_output_in_another_encoding_needs_it_named(score, tmp_path):
    (tmp_path / "old.txt").write_text(REFERENCE, "shift_jis")
    refused = score("old.txt")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("Error: old.txt: Line 1 is not valid UTF-8.")
    assert "100.00" in score("old.txt", "--encoding", "shift_jis").stdout


def test_an_empty_output_scores_zero_with_warnings_apart(score, tmp_path):
    (tmp_path / "empty.txt").write_text("\n\n")
    done = score("empty.txt", "--format", "json")
    [system] = json.loads(done.stdout)["systems"]
    assert (system["exact_bleu"], system["chrf"]) == (0, 0)
    assert done.stderr.splitlines() == [f"Warning: empty: {text}" for text in system["warnings"]]


@pytest.mark.parametrize(("option", "recall"), [("--case-sensitive", 75), ("--whole-words", 50)])
def test_term_rules_and_a_second_reference(yakugo_command, tmp_path, option, recall):
    files = {
        "out": "zen parties go on",
        "a": "no",
        "b": "zen parties go on",
        "dic": "Zen\nart\ntie\ngo",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    arguments = f"score out --ref a --ref b --terms dic --lang en --format json {option}".split()
    [system] = json.loads(yakugo_command(*arguments, cwd=tmp_path).stdout)["systems"]
    assert (system["term_recall"], system["bleu"]) == (recall, 100)


def test_rank_by_orders_ranks_and_mends_by_that_metric(score):
    options = ("=50%_x.txt", "good.txt", "--rank-by", "TER", "--significance")
    best, worst = csv.DictReader(score(*options, "--format", "csv").stdout.splitlines())
    assert (best["name"], best["rank"], float(best["ter"]), worst["rank"]) == ("good", "1", 0, "2")
    assert float(worst["ter_without_near_misses"]) < float(worst["ter"])
    assert "TER if mended" in score(*options).stdout


def test_a_refusal_in_another_process_names_its_output(score, tmp_path):
    (tmp_path / "long.txt").write_text("寺、" * 300 + "\n寺\n", "utf-8")
    refused = score("good.txt", "long.txt", "--rank-by", "ter")
    assert refused.returncode == 1
    assert refused.stderr.startswith("Error: long: TER cannot be computed: line 1 ")


@pytest.mark.parametrize(
    ("case", "options", "key", "expected"),
    [
        ("blank-second-reference", "--ref refB.txt --lang en", "exact_bleu", 47.69),
        ("korean-tokeniser", "--lang ko", "bleu", 65.67),
        ("thai-perfect-scores-zero", "--lang th", "exact_bleu", 100),
    ],
)
def test_cases_from_public_reports(yakugo_command, data, case, options, key, expected):
    words = f"score out.txt --ref ref.txt --terms terms.dic --format json {options}".split()
    [system] = json.loads(yakugo_command(*words, cwd=data / "cases" / case).stdout)["systems"]
    assert round(system[key], 2) == expected
