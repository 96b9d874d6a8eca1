import json

import pytest
from typer.testing import CliRunner

import yakugo
from yakugo.commands.hter import app
from yakugo.messages import InputError

OUTPUT, EDITED = ["Das ist gut.", "", "Müller kam."], ["Das ist nicht gut.", "Ja.", "Müller kam."]


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "out.txt").write_text("\ufeff" + "\r\n".join(OUTPUT) + "\r\n\r\n", "utf-8")
    (tmp_path / "pe.txt").write_text("\n".join(EDITED).replace("ü", "u\u0308") + "\n\n", "utf-8")
    return [tmp_path / "out.txt", "--edited", tmp_path / "pe.txt", "--lang", "de"]


def test_json_has_the_mean_and_a_tag_for_each_word(yakugo_command, files):
    result = json.loads(yakugo_command("hter", *files, "--format", "json").stdout)
    assert result == yakugo.hter(OUTPUT, EDITED, "de").to_json()
    assert result["hter"] == pytest.approx((1 / 5 + 1 + 0) / 3)
    assert result["sentences"][0] == {
        "hter": 0.2,
        "words": ["Das", "ist", "gut", "."],
        "tags": ["OK"] * 4,
        "gaps": ["OK", "OK", "BAD", "OK", "OK"],
    }


def test_tables(files):
    assert invoke("hter", *files).stdout.split()[-6:] == ["out", "0.4000", "3", "10", "3", "1"]
    assert invoke("hter", *files, "--sentences", "--format", "csv").stdout.split("\n")[2] == (
        "2,1.0,2,2,,BAD"
    )


def test_files_are_written_converted_and_never_replaced(files, tmp_path):
    (source := tmp_path / "src.txt").write_text("It's not good.\nYes.\nMüller came.\n", "utf-8")
    invoke("hter", *files, "--src", source, "--src-lang", "en", "--out", tmp_path / "a.csv")
    invoke("post-edits", tmp_path / "a.csv", "--out", tmp_path / "set")
    assert (tmp_path / "set/post-edits.src").read_text("utf-8").startswith("It's not good .\n")
    invoke("post-edits", tmp_path / "set", "--out", tmp_path / "b.csv")
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()
    with pytest.raises(InputError, match="there already"):
        invoke("hter", *files, "--out", tmp_path / "set")


@pytest.mark.parametrize(
    ("edited", "message"),
    [(EDITED[:2], "edited: It has 2 lines, but output has 3"), ([None], "one string for each")],
)
def test_refusals(edited, message):
    with pytest.raises(InputError, match=message):
        yakugo.hter(OUTPUT, edited, "de")


@pytest.mark.parametrize(
    ("output", "edited", "language", "message"),
    [
        (["a b", "c"], ["", "c"], "en", "Empty post-edits: 1"),
        (["a b", "c"], ["c", "a b"], "en", "keep almost none"),
        (["金閣寺は足利義満が建てた"], ["金閣寺は足利義満が建てた"], "en", "Whole clauses"),
    ],
)
def test_warnings(output, edited, language, message):
    (warning,) = yakugo.hter(output, edited, language).warnings
    assert message in str(warning)
