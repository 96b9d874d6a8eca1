import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU

from yakugo.formats.files import read_lines
from yakugo.metrics.tokenizers import TOKENIZERS, Tokenizer

PAIRS = {name: (Tokenizer(name), BLEU(tokenize=name).tokenizer) for name in TOKENIZERS}
PIECES = [*"a1..,,-'(_~/ \t\r\x85\u3000\u2003é²寺，—", "&quot;", "&amp;lt;", "<skipped>"]


def assert_same_tokens(name, lines):
    ours, theirs = PAIRS[name]
    assert ours(lines) == [theirs(line.rstrip()).split() for line in lines]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
    | st.text(st.characters(exclude_characters="\n\0", codec="utf-8"))
)
def test_tokens_equal_sacrebleus(line):
    for name in TOKENIZERS:
        assert_same_tokens(name, [line])


@pytest.mark.parametrize(("name", "file"), [("zh", "ref.zho-CN"), ("13a", "src.eng")])
def test_tokens_equal_sacrebleus_on_news(data, name, file):
    assert_same_tokens(name, read_lines(data / f"formats/ntrex/newstest2019-{file}.txt"))


@pytest.mark.parametrize("name", ["ja-mecab", "ko-mecab"])
def test_a_long_document_keeps_sacrebleus_tokens(data, name):
    lines = read_lines(data / "formats/ntrex/newstest2019-ref.jpn.txt")
    assert_same_tokens(name, ["".join(lines[:400])])


@pytest.mark.parametrize("name", ["ja-mecab", "ko-mecab"])
@pytest.mark.parametrize("loop", ["ー", "ア", "a", "0", "の", "😀", "〇。", "ab"])
def test_a_line_that_loops_costs_little(name, loop):
    line, start = "寺" + loop * (49_000 // len(loop)), time.process_time()
    [tokens] = PAIRS[name][0]([line])
    assert time.process_time() - start < 0.4
    assert "".join(tokens) == line
