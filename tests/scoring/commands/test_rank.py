import csv
import json

import pytest
from typer.testing import CliRunner

from yakugo.commands.rank import app


@pytest.fixture
def ratings(tmp_path):
    rows = [
        f"{annotator},{system},{s},output,{s + 30 * place}"
        for annotator in "ab"
        for place, system in enumerate(["50%_x", "=SUM(1)"])
        for s in range(20)
    ]
    path = tmp_path / "ratings.csv"
    path.write_text("\n".join(["annotator,system,segment,kind,score", *rows]))
    return str(path)


def test_json_is_alone_on_standard_output(yakugo_command, ratings):
    result = yakugo_command("rank", ratings, "--format", "json", "--exclude", "b")
    best = json.loads(result.stdout)["systems"][0]
    expected = {"name": "=SUM(1)", "ratings": 20, "mean": 39.5, "rank_range": [1, 1], "wins": 1}
    assert {key: best[key] for key in expected} == expected
    assert "1 left out" in result.stderr


def test_names_stay_text_in_every_format(ratings):
    def printed(*options):
        return CliRunner().invoke(app, [ratings, *options]).stdout

    best = next(csv.DictReader(printed("--format", "csv").splitlines()))
    assert best["name"] == "'=SUM(1)"
    assert float(best["z_low"]) < float(best["z"]) < float(best["z_high"])
    assert r"50\%\_x" in printed("--format", "latex")
    assert "50%_x" in printed("--show", "pairs")
    assert "unknown" in printed("--show", "annotators")


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--exclude", "c"], "No annotator"), (["--exclude", "a", "--exclude", "b"], "No ratings")],
)
def test_refusals(ratings, options, cause):
    assert cause in str(CliRunner().invoke(app, [ratings, *options]).exception)
