import json
import sys

import pytest
from typer.testing import CliRunner

from yakugo.commands.terms import app
from yakugo.formats.term_files import read_terms
from yakugo.messages import InputError

FILES = {
    "source.txt": "徳川家康と会った。\n\n燃料電池は高い。\n",
    "reference.txt": "I met Ieyasu Tokugawa.\n\nFuel cells are costly.\n\n\n",
    "glossary.csv": "燃料電池,fuel cell\n",
    "train.tsv": "燃料電池を作る。\tWe make fuel cells.\n",
}


@pytest.fixture
def terms(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")

    def run(arguments):
        command, *options = arguments.split()
        test_set = ["--src", "source.txt", "--ref", "reference.txt", "--pair", "ja-en"]
        result = CliRunner().invoke(
            app, ["terms", command, *test_set, *options], catch_exceptions=False
        )
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


@pytest.mark.parametrize(("form", "name"), [("pairs", "terms.jsonl"), ("dic", "terms.dic")])
def test_the_scorer_reads_what_is_proposed(terms, tmp_path, form, name):
    (tmp_path / name).write_text(terms(f"propose --train train.tsv --format {form}"), "utf-8")
    assert read_terms(name, "en", 3)[0] == [["Ieyasu Tokugawa"], [], ["Fuel cells"]]


def test_lookup_lists_only_the_glossary(terms):
    assert terms("lookup --glossary glossary.csv") == (
        '[]\n[]\n[{"ja": "燃料電池", "en": "Fuel cells"}]\n'
    )


def test_wmt_xml_gives_both_sides_and_no_pairs_come_with_a_reason(terms, tmp_path):
    (tmp_path / "set.xml").write_text(
        '<dataset><doc id="d"><src lang="ja"><p><seg id="1">燃料電池は高い。</seg></p></src>'
        '<ref lang="en-GB"><p><seg id="1">It is costly.</seg></p></ref></doc></dataset>',
        "utf-8",
    )
    options = "terms lookup --ref set.xml --pair Japanese-en_GB --glossary glossary.csv"
    result = CliRunner().invoke(app, options, catch_exceptions=False)
    assert result.stdout == "[]\n"
    assert "Line 1 has “燃料電池”, for one, but its reference lacks “fuel cell”" in result.stderr


def test_terms_are_proposed_where_thot_cannot_be_installed(terms, monkeypatch):
    monkeypatch.setitem(sys.modules, "thot", None)
    monkeypatch.setitem(sys.modules, "yakugo.termlists.alignment", None)
    assert terms("propose --train train.tsv --format dic").startswith("Ieyasu Tokugawa\n")


def test_json_and_the_table_show_confidences(terms):
    options = "propose --glossary glossary.csv --min-confidence 1 --format"
    assert json.loads(terms(f"{options} json"))[2] == [
        {
            "source": "燃料電池",
            "target": "Fuel cells",
            "source_span": [0, 4],
            "target_span": [0, 10],
            "confidence": 1.0,
        }
    ]
    assert terms(f"{options} table").split()[-5:] == ["3", "燃料電池", "Fuel", "cells", "1.00"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--ref glossary.csv", "glossary.csv has 1 sentences, but source.txt has 3"),
        ("--pair en-ja", "Swap the files, or the languages"),
        ("--pair ja-ja", "names one language twice"),
        ("--train absent.tsv", "absent.tsv: Cannot read it"),
        ("--glossary source.txt", "source.txt: It has no entry"),
    ],
)
def test_refusals_name_their_cause(terms, options, reason):
    with pytest.raises(InputError, match=reason):
        terms(f"propose {options}")
