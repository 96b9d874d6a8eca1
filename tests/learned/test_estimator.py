import json
import unicodedata
from dataclasses import replace

import pytest

import yakugo
from yakugo import InputError
from yakugo.metrics.catalog import METRICS
from yakugo_learned import Estimator, Head, estimate
from yakugo_learned.estimation.head import CONFIG, WEIGHTS
from yakugo_learned.estimation.passages import Passage, passages
from yakugo_learned.estimation.results import WORST, Estimate, Word

SOURCES = [
    "The old bridge was closed for repairs last winter.",
    "She keeps bees behind the house.",
    "Nobody knows who built the tower.",
]
OUTPUTS = [
    "Die alte Brücke war im letzten Winter wegen Arbeiten gesperrt.",
    "Sie hält hinter dem Haus Bienen.",
    "Niemand weiß, wer den Turm gebaut hat.",
]


@pytest.fixture(scope="module")
def estimator(head):
    return Estimator(head, "cpu")


def test_a_sentence_gets_the_same_in_any_company(estimator):
    together = estimator.estimate(SOURCES * 2, OUTPUTS * 2, "en-de")
    pairs = zip(SOURCES, OUTPUTS, strict=True)
    alone = [estimator.estimate([source], [output], "en-de")[0] for source, output in pairs]
    assert together == alone * 2
    assert len({each.score for each in alone}) == 3


@pytest.mark.parametrize("output", ["", "  ", "...", SOURCES[0], SOURCES[0].upper()])
def test_no_translation_gets_the_worst_score_and_only_bad_words(estimator, output):
    [found] = estimator.estimate(SOURCES[:1], [output], "en-de")
    assert found.score == WORST == METRICS["estimate"].worst
    assert set(found.tags) <= {"BAD"}


def test_an_empty_source_asks_for_an_empty_output(estimator):
    found = estimator.estimate(["", ""], ["", "Hallo"], "en-de")
    assert [(each.score, each.tags) for each in found] == [(0, []), (WORST, ["BAD"])]


@pytest.mark.parametrize("output", [OUTPUTS[0][:14], OUTPUTS[0] * 4, "Die " + "alte " * 14])
def test_truncations_and_loops_lose_much(estimator, output):
    whole, broken = estimator.estimate(SOURCES[:1] * 2, [OUTPUTS[0], output], "en-de")
    assert broken.score < whole.score - 1


@pytest.mark.parametrize(
    ("pair", "output", "tokenize", "words"),
    [
        ("en-de", "Ja,  (gut)!", None, ["Ja", ",", "(", "gut", ")", "!"]),
        ("en-de", "Ja, gut!", "none", ["Ja,", "gut!"]),
        ("en-ja", "𠮷田さんは猫です。", None, ["𠮷", "田", "さん", "は", "猫", "です", "。"]),
    ],
)
def test_words_point_into_the_output(estimator, pair, output, tokenize, words):
    [found] = estimator.estimate(["Yes, good!"], [output], pair, tokenize=tokenize)
    assert [word.text for word in found.words] == words
    assert [output[word.start : word.end] for word in found.words] == words


def test_tokenised_japanese_gets_what_it_would_as_written(estimator):
    [written] = estimator.estimate(["I have 2 cats."], ["ネコが2匹います。"], "en-ja")
    spaced = " ".join(word.text for word in written.words)
    [found] = estimator.estimate(["I have 2 cats."], [spaced], "en-ja", tokenize="none")
    assert found.score == written.score
    assert [(w.text, w.risk) for w in found.words] == [(w.text, w.risk) for w in written.words]


def test_neighbouring_bad_words_make_one_span():
    tags = ["BAD", "BAD", "OK", "BAD"]
    words = [Word("a", 2 * n, 2 * n + 1, 0, tag) for n, tag in enumerate(tags)]
    assert Estimate(0, words).bad_spans == [(0, 3), (6, 7)]


def test_a_long_segment_is_read_to_its_end(estimator):
    source = " ".join(f"Room {n} is {n * 37} steps away." for n in range(60))
    output = " ".join(f"Zimmer {n} liegt {n * 37} Schritte weit." for n in range(60))
    whole, changed = estimator.estimate([source] * 2, [output, output[:-5] + "nah!"], "en-de")
    assert len(whole.words) == 60 * 7
    assert whole.score > -1
    assert whole.words[-1].risk != changed.words[-1].risk


def test_passages_hold_the_same_sentences_on_both_sides():
    source = "".join(f"S{n} {'x' * (5 + n % 7)}. " for n in range(40)).strip()
    output = "".join(f"S{n}{'あ' * (9 - n % 5)}。" for n in range(40))
    parts = list(passages(Passage(source, output), lambda part: len(part.source) < 80))
    assert "".join(part.source for part in parts) == source
    assert all(output[p.start :].startswith(p.output) for p in parts)
    assert [p.source.count("S") for p in parts] == [p.output.count("S") for p in parts]


@pytest.mark.parametrize("source", ["x" * 3000, "x"])
def test_text_with_no_breaks_is_cut_too(source):
    whole = Passage(source, "y" * 2000)
    parts = list(passages(whole, lambda part: len(part.source + part.output) < 100))
    assert "".join(part.output for part in parts) == whole.output


def test_progress_reaches_its_total(estimator):
    told = []
    estimator.estimate(SOURCES, OUTPUTS, "en-de", lambda *step: told.append(step))
    assert told == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("sources", "outputs", "problem"),
    [
        (SOURCES, OUTPUTS[:2], "2 sentences"),
        ("abc", "def", "as lists"),
        (["a"], [None], "as lists"),
    ],
)
def test_wrong_shapes_are_refused(estimator, sources, outputs, problem):
    with pytest.raises(InputError, match=problem):
        estimator.estimate(sources, outputs, "en-de")


def test_files_as_windows_saves_them_give_what_lines_give(tiny_folder, tmp_path):
    for name, lines in (("source", SOURCES), ("output", OUTPUTS)):
        text = unicodedata.normalize("NFD", " \r\n".join([*lines, "", ""]))
        (tmp_path / name).write_bytes(text.encode("utf-8-sig"))
    saved = estimate(tmp_path / "output", tmp_path / "source", "en-de", model=tiny_folder)
    assert saved.sentences == estimate(OUTPUTS, SOURCES, "en-de", model=tiny_folder).sentences


def test_the_metric_is_the_mean_and_ignores_the_reference(tiny_folder):
    own = estimate(OUTPUTS, SOURCES, "en-de", model=tiny_folder).to_json()
    report = yakugo.score(
        {"a": OUTPUTS},
        [["x", "y", "z"]],
        None,
        "de",
        source=SOURCES,
        metrics=["estimate"],
        metric_options={"estimate": {"model": tiny_folder}},
    )
    assert report.systems[0].scores["estimate"] == pytest.approx(own["estimate"])
    assert f"estimate:{own['signature']}" in report.signature


def test_a_head_survives_its_files_and_signs_its_weights(head):
    assert Head.from_files(head.files()).signature == head.signature
    moved = replace(head, words=head.words._replace(weights=head.words.weights + 1))
    assert moved.signature != head.signature


def test_folders_that_will_not_do_are_refused(head, tmp_path):
    with pytest.raises(InputError, match="not a model folder"):
        Head.load(tmp_path)
    files = head.files()
    later = json.dumps(json.loads(files[CONFIG]) | {"format": 2}).encode()
    with pytest.raises(InputError, match="format 2"):
        Head.from_files(files | {CONFIG: later})
    for damage in ({CONFIG: b"[]"}, {CONFIG: b""}, {WEIGHTS: files[WEIGHTS][:-9]}):
        with pytest.raises(InputError, match="damaged"):
            Head.from_files(files | damage)
    with pytest.raises(InputError, match="do not fit"):
        Estimator(replace(head, sentences=head.words)).estimate(SOURCES, OUTPUTS, "en-de")


def test_an_output_that_the_tokeniser_rewrites_gets_a_tag_for_each_word(head):
    [found] = Estimator(head).estimate(["a < b < a"], ["a &amp;lt; a b &lt; b"], "en-de")
    assert len(found.tags) == 6
