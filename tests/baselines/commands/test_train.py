import gzip

import pytest
from typer.testing import CliRunner

from tests.baselines import toy
from yakugo.messages import InputError
from yakugo_baselines.commands.train import app
from yakugo_baselines.model import folder

PAIRS = list(toy.sentence_pairs(40))


def train(tmp_path, *arguments):
    settings = ["--pair", "ja-en", "--preset", "tiny", "--steps", "1", "--out", tmp_path / "model"]
    return CliRunner().invoke(app, list(map(str, [*settings, *arguments])), catch_exceptions=False)


def test_every_form_of_one_corpus_is_the_same_training(tmp_path):
    first = train(tmp_path, toy.write_tsv(tmp_path / "train.tsv", PAIRS))
    assert (first.exit_code, first.stdout) == (0, "")
    assert "Exact+BLEU" in first.stderr
    assert folder.load(tmp_path / "model").config.pairs == ("ja-en",)

    aspec = "".join(f"0.9 ||| A-1 ||| 0 ||| {ja} ||| {en}\r\n" for ja, en in PAIRS)
    (tmp_path / "train.txt.gz").write_bytes(gzip.compress(aspec.encode("utf-8-sig")))
    for name, lines in zip(("train.ja", "train.en"), zip(*PAIRS, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    for names in (["train.txt.gz"], ["train.ja", "train.en"]):
        assert "already spent" in train(tmp_path, *(tmp_path / name for name in names)).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--preset", "huge"], "Choose from tiny, cpu"),
        (["--minutes", "0"], "more than 0"),
        (["--minutes", "nan"], "more than 0"),
        (["--pair", "ja"], "not a language pair"),
        (["--dev-terms", "dev.dic"], "--dev"),
        (["--editor"], "not a model folder"),
        (["--device", "abacus"], "no device"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, arguments, cause):
    with pytest.raises(InputError, match=cause):
        train(tmp_path, toy.write_tsv(tmp_path / "train.tsv", PAIRS), *arguments)
    assert not (tmp_path / "model").exists()


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "model").write_text("a file")
    with pytest.raises(InputError, match="Cannot write"):
        train(tmp_path, toy.write_tsv(tmp_path / "train.tsv", PAIRS))
