import subprocess
import sys

import pytest

import yakugo

REFERENCE = ["ＸＹＺ装置で温度を測定した。", "結果は良好であった。"]
TERMS = [["ＸＹＺ装置"], []]


def test_lines_in_memory_are_cleaned_and_scored():
    outputs = {
        "clean": REFERENCE,
        "spaced": ["ＸＹＺ 装置て\u3099温度を測定した。\n", REFERENCE[1]],
    }
    report = yakugo.score(outputs, [REFERENCE], TERMS, "Japanese", significance=True)
    clean, spaced = report.to_json()["systems"]
    assert (clean["exact_bleu"], spaced["exact_match"], spaced["chrf"]) == (100, 50, 100)
    assert spaced["near_miss_causes"] == {"spaces": 1}
    assert spaced["without_near_misses"]["exact_bleu"] == 100
    assert {pair.metric for pair in report.pairs} == {
        "exact_bleu",
        "exact_match",
        "term_recall",
        "bleu",
        "chrf",
    }


def test_files_with_one_stem_are_all_scored(tmp_path):
    paths = [tmp_path / name for name in ("a.txt", "a.ja", "b.txt", "b.txt")]
    for path in paths:
        path.write_text("\n".join(REFERENCE), "utf-8")
    names = [system.name for system in yakugo.score(paths, [REFERENCE], TERMS, "ja").systems]
    assert names == [str(paths[0]), str(paths[1]), "b", "b (2)"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"terms": ["a", "b"]}, "a list of terms for each sentence"),
        ({"terms": None, "rank_by": "exact-bleu"}, "needs terms"),
        ({"rank_by": "brevity_penalty"}, "cannot rank"),
        ({"outputs": [REFERENCE]}, "mapping from names"),
        ({"outputs": []}, "no output"),
        ({"metrics": ["comet"]}, "not a metric"),
        ({"tokenize": "flores200"}, "not a tokeniser"),
    ],
)
def test_misuse_is_explained(change, cause):
    arguments = {"outputs": {"a": REFERENCE}, "references": [REFERENCE], "terms": TERMS}
    with pytest.raises(yakugo.InputError, match=cause):
        yakugo.score(**arguments | change, language="ja")


def test_every_public_name_is_there():
    assert all(callable(getattr(yakugo, name)) for name in yakugo.__all__)
    assert {"score", "rank", "correlate"} <= set(dir(yakugo))


def test_scoring_imports_no_heavy_library():
    program = """
import sys, yakugo
assert "numpy" not in sys.modules
yakugo.score({"a": ["a"]}, [["a"]], [["a"]], "en")
assert not {"django", "torch", "pandas", "scipy", "sacrebleu"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_without_terms_the_metrics_that_need_none_rank():
    outputs = {"poor": ["温度を測った。", "良好。"], "good": REFERENCE}
    report = yakugo.score(outputs, [REFERENCE], None, "ja", significance=True)
    assert (report.ranked_by, report.metrics, report.warnings) == ("bleu", ["bleu", "chrf"], [])
    assert report.to_frame()[["name", "rank"]].values.tolist() == [["good", 1], ["poor", 2]]


def test_an_output_too_long_for_ter_keeps_its_other_scores_and_others_keep_ter():
    outputs = {"long": [REFERENCE[0], "結果、" * 300], "good": REFERENCE}
    report = yakugo.score(outputs, [REFERENCE], TERMS, "ja", metrics=["ter"], significance=True)
    long, good = report.systems
    assert set(good.scores) - set(long.scores) == {"ter"}
    assert good.intervals["ter"] == (0, 0)
    assert "line 2 or its reference has more words than the limit" in str(long.warnings[-1])
    assert [row["ter"] for row in report.rows()] == [0, None]
