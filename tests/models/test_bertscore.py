"""Against the real `bert-score` package, with real models downloaded by name."""

import json

import numpy as np
import pytest
from bert_score import BERTScorer
from transformers import AutoModel, AutoTokenizer

import yakugo
from tests.conftest import require
from yakugo.metrics.definitions.bertscore import BertScore

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
OUTPUTS = [
    "Stones lie in the garden.",
    "",
    "The bell of the temple rings at dusk. " * 80,
    "庭には石が十五個ある。",
    "A [SEP] or a </s> is only text, and so is 🎐.",
    "The same line.",
    "Stones lie in the garden.",
]
FIRST = [
    "There are boulders in the garden.",
    "This line was not translated.",
    "At dusk the temple's bell is rung.",
    "庭園には十五の石がある。",
    "Marks are text.",
    "The same line.",
    "Moss covers the path.",
]
SECOND = [
    "Rocks are in the yard.",
    "",
    "A bell rings. " * 200,
    "",
    "It is only text.",
    "",
    "Stones.",
]


def theirs(model, layer, *references):
    try:
        scorer = BERTScorer(model, layer)
    except OSError as error:
        require(False, f"cannot download {model}: {error}")
    # For an empty line, the package calls a method that transformers 5 no longer has.
    scorer._tokenizer.build_inputs_with_special_tokens = lambda _: scorer._tokenizer.encode("")
    each = [list(filter(None, lines)) for lines in zip(*references, strict=True)]
    return scorer.score(OUTPUTS, each)[2].numpy()


def ours(references, **options):
    report = yakugo.score(
        {"system": OUTPUTS},
        references,
        None,
        "en",
        metrics=["bertscore"],
        metric_options={"bertscore": options},
    )
    return report.systems[0].statistics.sentence_scores("bertscore")


@pytest.mark.parametrize(
    ("model", "layer"),
    [
        (SMALL, 0),
        (SMALL, 6),
        ("FacebookAI/roberta-base", 3),
        ("FacebookAI/xlm-roberta-base", 2),
        ("distilbert/distilbert-base-uncased", 2),
    ],
)
def test_each_sentence_equals_the_packages(model, layer):
    expected = theirs(model, layer, FIRST, SECOND)
    assert (expected[1], expected[5]) == pytest.approx((0, 1), abs=1e-5)
    assert ours([FIRST, SECOND], model=model, layer=layer) == pytest.approx(expected, abs=1e-5)


def test_the_default_model_equals_the_packages():
    assert ours([FIRST]) == pytest.approx(theirs(BertScore.model, BertScore.layer, FIRST), abs=1e-5)


def test_robertas_prefix_space_is_its_tokenisers_choice(tmp_path):
    name = "FacebookAI/roberta-base"
    AutoModel.from_pretrained(name, num_hidden_layers=1).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(name, add_prefix_space=True).save_pretrained(tmp_path)
    spaced = ours([FIRST], model=str(tmp_path), layer=1)
    assert spaced == pytest.approx(theirs(str(tmp_path), 1, FIRST), abs=1e-5)
    assert np.abs(spaced - ours([FIRST], model=name, layer=1)).max() > 1e-3


def test_the_command_gives_the_mean_and_names_the_model(yakugo_command, tmp_path):
    for name, lines in (("output", OUTPUTS), ("reference", FIRST)):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
    result = yakugo_command(
        *("score", tmp_path / "output", "--ref", tmp_path / "reference", "--lang=en"),
        *("--metric=bertscore", "--format=json", "--metric-option=bertscore.layer=2"),
        f"--metric-option=bertscore.model={SMALL}",
    )
    report = json.loads(result.stdout)
    assert f"|bertscore:{SMALL}-L2|" in report["signature"]
    expected = theirs(SMALL, 2, FIRST).mean()
    assert report["systems"][0]["bertscore"] == pytest.approx(expected, abs=1e-5)
