import csv
import json

import pytest
from typer.testing import CliRunner

from tests.learned.test_estimator import OUTPUTS, SOURCES
from tests.learned.test_estimator_training import made_up
from yakugo import InputError
from yakugo_learned import Example, Head, estimate, read_examples
from yakugo_learned.commands.estimate import app


def write(path, *lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_table_gives_scores_rates_and_tags(tmp_path):
    table = write(
        tmp_path / "rated.csv",
        "\ufeffSource;MT;Score;HTER;Tokens;Tags",
        "A cat.;猫です。;0,5;0,25;猫 です 。;OK bad OK",
        "A dog.;犬です。;-1;;;",
    )
    assert read_examples(table, pair="en-ja").examples == [
        Example("A cat.", "猫です。", "en-ja", 0.5),
        Example("A cat.", "猫です。", "en-ja", -0.25, [(1, 3)], "HTER"),
        Example("A dog.", "犬です。", "en-ja", -1),
    ]


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (["source,output", "a,b"], "needs a column"),
        (["source,output,score", ",b,1", "a,b,"], "No row has a source"),
        (["source,output,score"], "No row has a source"),
        (["source,output,score", 'a,"b" c,1'], "Line 2 cannot be split"),
        (["source,output,tags", "a,b c,OK"], "Line 2 needs 2 tags"),
        (["source,output,score", "a,b,good"], "Line 2 has “good”"),
        (["annotator,system,segment,kind,score", "a,s,1,output,50"], "lack their texts"),
    ],
)
def test_what_cannot_teach_is_refused(tmp_path, lines, problem):
    with pytest.raises(InputError, match=problem):
        read_examples(write(tmp_path / "rated.csv", *lines), pair="en-de")


def test_a_table_names_the_rows_that_it_drops(tmp_path):
    table = write(tmp_path / "t.csv", "source,target,score", "a,b,1", "c,d,n/a", "Total,,1")
    examples, [warning] = read_examples(table, pair="en-de")
    assert examples == [Example("a", "b", "en-de", 1)]
    assert str(warning) == "Rows dropped for lacking a text or a score: 2 (lines 3, 4)."


def test_a_table_of_post_edits_teaches_words(tmp_path):
    rows = "annotator,system,segment,source,output,edited", "me,s,1,a b c,x y z,x w z"
    assert read_examples(write(tmp_path / "edits.csv", *rows), pair="en-de").examples == [
        Example("a b c", "x y z", "en-de", pytest.approx(-1 / 3), [(2, 3)], "HTER")
    ]


def test_pearmuts_log_is_read(tmp_path):
    span = {"start_i": 0, "end_i": 3, "severity": "major"}
    entries = (
        {
            "annotation": [{"s": {"score": score, "error_spans": [span]}}],
            "item": [{"src": f"Day {n}", "tgt": {"s": f"Eine Tag {n}"}}],
            "user_id": "me",
            "item_i": n,
        }
        for n, score in enumerate((20, 60))
    )
    log = write(tmp_path / "log.jsonl", *map(json.dumps, entries))
    worse, better = read_examples(log, pair="en-de").examples
    assert (worse.output, worse.bad_spans) == ("Eine Tag 0", [(0, 4)])
    assert worse.score == -better.score < 0


def test_post_edits_and_mqm_are_read_together(tmp_path):
    for ending, line in (("src", "a b c"), ("mt", "x y z"), ("pe", "x w z")):
        write(tmp_path / "edits" / f"dev.{ending}", line)
    marked = write(
        tmp_path / "mqm.tsv",
        "system\tdoc\tseg_id\trater\tsource\ttarget\tcategory\tseverity",
        "s\td\t1\tr1\tOne day\t<v>Eine</v> Tag\tGrammar\tMinor",
        "s\td\t1\tr2\tOne day\tEine <v>Tag</v>\tStyle\tNeutral",
    )
    assert read_examples(tmp_path / "edits", marked, pair="en-de").examples == [
        Example("a b c", "x y z", "en-de", pytest.approx(-1 / 3), [(2, 3)], "HTER"),
        Example("One day", "Eine Tag", "en-de", -0.5, [(0, 4)], "MQM"),
    ]


def test_ratings_get_their_texts_and_each_annotators_scale(tmp_path):
    rows = [
        f"{who},s,{n},output,{low + 10 * n}"
        for who, low in (("a", 0), ("b", 50))
        for n in (1, 2, 3)
    ]
    ratings = write(
        tmp_path / "r.csv", "annotator,system,segment,kind,score", *rows, "c,t,1,output,9"
    )
    texts = {
        "source": write(tmp_path / "source.txt", *SOURCES),
        "outputs": [write(tmp_path / "s.txt", *OUTPUTS)],
    }
    examples, warnings = read_examples(ratings, pair="en-de", **texts)
    assert [(e.source, e.output, e.score) for e in examples] == list(
        zip(SOURCES, OUTPUTS, (-1, 0, 1), strict=True)
    )
    assert list(map(str, warnings)) == ["Ratings dropped for lacking their texts: 1."]


def test_the_command_prints_a_number_a_line_or_the_words_too(tiny_folder, tmp_path):
    lines = [OUTPUTS[0], "", OUTPUTS[2]]
    files = write(tmp_path / "out", *lines), "--src", write(tmp_path / "source", *SOURCES)
    command = "estimate", *files, "--pair", "en-de", "--model", tiny_folder
    expected = estimate(lines, SOURCES, "en-de", model=tiny_folder)
    plain = run(*command)
    assert list(map(float, plain.stdout.splitlines())) == expected.scores
    assert "Empty lines: 1" in plain.stderr
    _, tags, words = run(*command, "--words").stdout.splitlines()[2].split("\t")
    assert tags.split() == expected.sentences[2].tags
    assert words == "Niemand weiß , wer den Turm gebaut hat ."
    assert json.loads(run(*command, "--format", "json").stdout) == expected.to_json()
    assert run(*command, "--format", "csv").stdout.splitlines()[0] == "line,score"


def test_the_training_command_writes_a_head_that_estimate_takes(tiny_folder, tmp_path):
    with (table := tmp_path / "rated.csv").open("w", newline="") as file:
        rows = [(e.source, e.output, e.score) for e in made_up(50)]
        csv.writer(file).writerows([("source", "output", "score"), *rows])
    command = "train-estimator", table, "--pair", "en-de", "--model", tiny_folder, "--out"
    printed = run(*command, tmp_path / "own").stdout
    assert printed.splitlines()[2].split()[:3] == ["Sentences", "(Spearman)", "50"]
    assert Head.load(tmp_path / "own").trained_on == ("50 translations, en-de (rating)",)
    assert len(list((tmp_path / "own").iterdir())) == 2
    with pytest.raises(InputError, match="Cannot write"):
        run(*command, table / "inside a file")
