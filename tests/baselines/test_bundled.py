"""The shipped weights still suit the code: a change of inputs or layers would spoil them."""

import pytest

from yakugo.formats.files import read_lines
from yakugo.formats.term_files import read_terms
from yakugo.metrics.scorer import Scorer
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.model import folder
from yakugo_baselines.translator import Translator

SENTENCES = 30


def megabytes(paths):
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def test_the_bundle_is_small_and_credits_its_corpus():
    assert megabytes(BUNDLED_MODEL.glob("*")) < 30
    assert megabytes(BUNDLED_MODEL.parent.rglob("*")) < 50
    for model in (BUNDLED_MODEL, BUNDLED_MODEL / folder.EDITOR):
        card = (model / "README.md").read_text(encoding="utf-8")
        assert "NICT" in card
        assert "CC BY-SA 3.0" in card


@pytest.mark.parametrize("pair", ["ja-en", "en-ja"])
def test_it_translates_and_reads_terms_in_every_form(data, pair):
    files, target = data / "kyoto" / "dev" / pair, pair[-2:]
    sources, references = (read_lines(files / name) for name in ("source.txt", "reference.txt"))
    terms, pairs = read_terms(files / "term-pairs.jsonl", target, len(sources))
    scorer = Scorer([references[:SENTENCES]], terms[:SENTENCES], target)
    translator = Translator(pair)

    def scores(system):
        result = translator.translate(
            sources[:SENTENCES], None, system, pairs=pairs[:SENTENCES], beam=1
        )
        return scorer.statistics(result.outputs).scores()

    plain, leca, inline, edited = map(scores, ("plain", "leca", "inline", "leca+edit"))
    assert plain["bleu"] > 7
    assert min(leca["term_recall"], inline["term_recall"]) > plain["term_recall"] + 15
    assert edited["exact_match"] == 100
    assert edited["exact_bleu"] > leca["exact_bleu"]
