"""What WMT's terminology tasks add to `yakugo.score`."""

import json
import random

import numpy as np
import pytest
from sacrebleu import CHRF

import yakugo
from yakugo import InputError, Scorer, TermRule
from yakugo.diagnosis.failures import Diagnosis, marked
from yakugo.diagnosis.pasting import PastingCheck
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.presets import PRESETS
from yakugo.metrics.significance import intervals

SOURCES = ["The bank lends. A bank saves.", "The drive shaft turns the drive."]
LINES = ["Die Bank leiht. Eine Bank spart.", "Die Antriebswelle dreht den Antrieb."]
GLOSSARY = {"bank": ["Bank", "Institut"], "drive": "Antrieb", "drive shaft": "Antriebswelle"}


def test_chrf_plus_plus_equals_sacrebleus():
    draw, words = (
        random.Random(0),
        ["a", "ab", "(ab)", "b.", ".", "..", "'c", "寺", "d-e", "\u3000"],
    )
    *references, lines = (
        [" ".join(draw.choices(words, k=draw.randint(0, 7))) + end for _ in range(150)]
        for end in ("a", " b", "")
    )
    for some in (references[:1], references):
        scores = Scorer(some, None, "en", metrics=["chrf", "chrf++"]).statistics(lines).scores()
        assert list(scores.values()) == pytest.approx(
            [CHRF(word_order=order).corpus_score(lines, some).score for order in (0, 2)]
        )


def test_the_three_term_metrics_count_differently():
    outputs = {"a": ["Das Institut leiht und spart.", "Die Antriebswellen drehen."], "b": LINES}
    metrics = ["term-success", "term-coverage"]
    report = yakugo.score(
        outputs, [LINES], None, "de", source=SOURCES, glossary=GLOSSARY, metrics=metrics
    )
    a, b = (
        [system.scores[key] for key in ("term_recall", "term_success", "term_coverage")]
        for system in report.systems
    )
    assert (a, b) == (pytest.approx([100, 100 * (0.5 + 0.5 + 1) / 3, 50]), [100, 100, 100])
    assert "|coverage:simplemma-" in report.signature


@pytest.mark.parametrize(
    ("language", "term", "line", "text"),
    [
        ("en", "case study", "Two Case studies agree.", "Case studies"),
        ("en", "planning", "It was planned.", "planned"),
        ("en", "case study", "x " * 300 + "case studies", "case studies"),
        ("de", "Tor ||| rotes Haus", "Die roten Häuser.", "roten Häuser"),
        ("ru", "область", "В этой области.", "области"),
    ],
)
def test_an_inflected_term_is_a_near_miss_under_the_literal_rule(language, term, line, text):
    rule = TermRule(language)
    diagnosis = Diagnosis([line], [[term]], rule)
    assert diagnosis.causes() == {"inflection": 1}
    assert (text, "near") in marked(line, [term], rule)
    assert diagnosis.mended() == {0: line.replace(text, term.split(" ||| ")[-1])}
    assert (text, "met") in marked(line, [term], TermRule(language, match="lemma"))


@pytest.mark.parametrize("line", ["A studio case.", "A case student.", "Staircase studies."])
def test_another_word_is_no_inflection(line):
    assert Diagnosis([line], [["case study"]], TermRule("en")).near_misses == 0


def test_a_report_says_what_inflection_cost():
    report = yakugo.score(
        {"a": ["Two mice, two cities."]}, [["A city."]], [[["town", "city"]]], "en"
    )
    [system] = report.to_json(with_failures=True)["systems"]
    assert (system["term_recall"], system["without_near_misses"]["term_recall"]) == (0, 100)
    assert system["failures"][0]["missing"][0]["term"] == ["town", "city"]


def test_window_overlap_follows_the_rule_and_alternatives():
    def overlap(line, match):
        rule, test_set = TermRule("en", match=match), ([["We saw a rat run."]], [["rat ||| mouse"]])
        scorer = Scorer(*test_set, "en", rule=rule, metrics=["window_overlap"])
        return scorer.statistics([line]).score("window_overlap")

    assert overlap("We saw a mouse run.", "literal") == 100
    assert overlap("We saw two mice run.", "literal") == 0
    assert overlap("We saw two mice run.", "lemma") == pytest.approx(200 / 3)


def test_the_pasting_flag_follows_the_rule():
    reference, terms = ["We saw a mouse run away."] * 30, [["rat ||| mouse"]] * 30
    pasted = ["We saw it run away. mice"] * 30
    checks = (PastingCheck(reference, terms, TermRule("en", match=m)) for m in ("literal", "lemma"))
    assert [check.inspect(pasted).flagged for check in checks] == [False, True]


def scored_in(count):
    """Half of the documents are translated perfectly, and the others not at all."""
    documents = [("news" if n % 2 else "talk", f"d{n}") for n in range(count) for _ in range(9)]
    lines = ["a gate" if domain == "news" else "no" for domain, _ in documents]
    test_set = [["a gate"] * len(lines)], [["gate"]] * len(lines), "en"
    return yakugo.score({"a": lines}, *test_set, documents=documents)


def test_documents_are_resampled_where_there_are_enough():
    for count, is_by_document in ((18, False), (20, True)):
        [system] = (report := scored_in(count)).systems
        by_line = intervals(system.statistics)["term_recall"]
        assert ("|resample:20-documents|" in report.signature) == is_by_document
        ratio = np.ptp(system.intervals["term_recall"]) / np.ptp(by_line)
        assert ratio == (pytest.approx(3, abs=0.5) if is_by_document else 1)


def test_scores_break_down_by_domain():
    report = scored_in(4)
    domains = report.to_json()["systems"][0]["domains"]
    assert {name: each["term_recall"] for name, each in domains.items()} == {"news": 100, "talk": 0}
    assert next(report.rows())["term_recall:news"] == 100


def test_a_preset_chooses_the_metrics_and_the_rule():
    assert all(METRICS[preset.official].can_rank for preset in PRESETS.values())
    report = yakugo.score({"a": ["mice"]}, [["mouse"]], [["mouse"]], "en", preset="WMT25")
    assert report.metrics == ["chrf++", "term_recall", "bleu"]
    assert report.systems[0].scores["term_recall"] == 100
    assert PRESETS["wmt26"].match_in("eu") == "literal"
    with pytest.raises(InputError, match="not a preset"):
        yakugo.score({"a": ["a"]}, [["a"]], None, "en", preset="wmt")


def test_the_source_language_picks_one_pair_of_a_whole_test_set(tmp_path):
    records = [
        {"doc_id": code, "src_lang": code, "tgt_lang": "zh_CN", "src_text": code, "refs": {"A": zh}}
        for code, zh in (("en", "古老的寺庙"), ("ja", "很高的塔"))
    ]
    (path := tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    with pytest.raises(InputError, match="--src-lang"):
        yakugo.score({"a": ["很高的塔"]}, path, None, "zh")
    report = yakugo.score({"a": ["很高的塔"]}, path, None, "zh", source_language="ja")
    assert report.systems[0].scores["chrf"] == 100


def test_the_command_scores_wmt26s_files(yakugo_command, tmp_path):
    files = {
        "src": ["\n\n".join(SOURCES), "A drive."],
        "ref": ["\n".join(LINES), "Ein Antrieb."],
        "terms": {"proper": GLOSSARY},
    }
    for name, value in files.items():
        (tmp_path / name).write_text(json.dumps(value))
    (tmp_path / "list").write_text("money\td\nmoney\td\ncars\te\n")
    arguments = [
        "ref",
        "--ref",
        "ref",
        "--src",
        "src",
        "--glossary",
        "terms",
        "--lang",
        "de",
        "--preset",
        "wmt26",
    ]
    done = yakugo_command("score", *arguments, "--documents", "list", cwd=tmp_path)
    assert "Term coverage by domain" in done.stdout, done.stderr


def test_a_language_that_is_no_string_is_refused():
    with pytest.raises(InputError, match="not a language code"):
        Scorer([LINES], None, None)


def test_coverage_needs_no_entry_that_the_reference_has_only_inside_a_word():
    lines, glossary = ["Antriebswelle und Rad"], {"drive": "Antrieb", "wheel": "Rad"}
    options = {"source": ["drive shaft and wheel"], "glossary": glossary, "preset": "wmt26"}
    report = yakugo.score({"a": lines}, [lines], None, "de", **options)
    assert report.systems[0].scores["term_coverage"] == 100
