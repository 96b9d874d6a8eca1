"""The shipped weights still suit the code: a change of inputs or layers would spoil them."""

import re

import pytest

from yakugo.formats.files import read_lines
from yakugo.formats.term_files import read_terms
from yakugo.metrics.scorer import Scorer
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.fit import POOR_FIT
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


@pytest.mark.parametrize("beam", [1, 2])
@pytest.mark.parametrize("system", ["dba", "leca+dba"])
def test_a_small_beam_writes_no_filler_before_its_last_terms(system, beam):
    sources = ["本堂と山門と鐘楼は室町時代に建てられた。", "彼は僧である。"]
    terms = [["main hall", "front gate", "belfry", "Muromachi period"], ["quasar", "enzyme"]]

    result = Translator("ja-en").translate(sources, terms, system, beam=beam)

    assert (result.unmet, result.warnings) == ({}, [])
    assert all(len(re.findall(r"[^\w\s]", output)) <= 4 for output in result.outputs)


@pytest.mark.parametrize(("files", "is_poor"), [("kyoto/dev", False), ("wmt21", True)])
def test_it_says_when_a_text_is_not_of_its_kind(data, files, is_poor):
    sources = read_lines(data / files / "ja-en" / "source.txt")[::50]

    result = Translator("ja-en").translate(sources, beam=1)

    assert (result.fits_badly, POOR_FIT in result.warnings) == (is_poor, is_poor)


def test_its_post_editor_invents_nothing_for_an_empty_source():
    assert Translator("ja-en").translate([""], [["Nara"]], "leca+edit").outputs == ["Nara"]
