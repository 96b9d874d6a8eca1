"""Whatever the bytes, a parser gives a result that can be scored, or a clear refusal."""

import json
import math
import os
import random

import pytest

from yakugo.diagnosis.failures import Diagnosis
from yakugo.diagnosis.pasting import PastingCheck
from yakugo.formats.files import File
from yakugo.formats.outputs import read_output
from yakugo.formats.segment_scores import SegmentScores
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError
from yakugo.metrics.scorer import Scorer

ROUNDS = int(os.environ.get("YAKUGO_FUZZ_ROUNDS", 250))
SAMPLES = {
    "text": "A temple.\nA tower.\n",
    "aspec": "A ||| 1 ||| 寺だ。 ||| A temple.\nA ||| 2 ||| 塔だ。 ||| A tower.\n",
    "xml": '<dataset><doc id="d"><src lang="ja"><seg id="1">寺</seg><seg id="2">塔</seg></src>'
    '<ref lang="en"><seg id="1">a</seg><seg id="2">b</seg></ref>'
    '<hyp system="s" lang="en"><seg id="1">a</seg><seg id="2">b</seg></hyp></doc></dataset>',
    "wmt25": '{"ja": "寺", "en": "temple", "terms": {"寺": "temple"}}\n'
    '{"ja": "", "en": "b", "terms": {}}',
    "sgml": '<refset><doc docid="d"><seg id="1"><term src="寺" tgt="a|b">a</term></seg>\n'
    '<seg id="2">b</seg></doc></refset>',
    "general": '{"doc_id": "d", "src_lang": "ja", "tgt_lang": "en", "src_text": "寺\\n\\n塔", '
    '"refs": {"A": {"ref": "a\\n\\nb"}}, "hypothesis": "a\\n\\nb"}',
    "dic": "temple\ngate\n\ntower\n\n",
    "pairs": '[{"ja": "寺", "en": "temple"}]\n[]\n',
}
SCORES = ["system,segment,score\nA,2,0.5\nA,1,-1\n", "A 0.5\nA 1\nB None\nB None\n"]
PIECES = [
    *(bytes([byte]) for byte in b'\0\xff\r\n "\\<>&[]{},:1'),
    *(b" ||| ", b"\\ud800", b"\\u0000", b"\\n", b"&#0;", b"null", b"1e999", b"\xef\xbb\xbf"),
    *(b"<seg/>", b"<doc/>", b"<src/>", b"<hyp/>", b"<ref/>", b'""', b"[]", b"{}", b"9" * 5000),
]


def damaged(sample, draw):
    data = bytearray(sample.encode())
    for _ in range(draw.randint(1, 3)):
        edges = [
            0,
            *(place + (byte in b">:") for place, byte in enumerate(data) if byte in b'<>":\n'),
        ]
        start = draw.choice(edges) if draw.random() < 0.7 else draw.randint(0, len(data))
        end = draw.choice([start, start + 1, *[edge for edge in edges if edge > start][:3]])
        data[start:end] = draw.choice([b"", data[start:end] * 2, draw.choice(PIECES)])
    return File("file", bytes(data))


def outcomes(sample, use):
    draw, results = random.Random(0), 0
    for _ in range(ROUNDS):
        try:
            warnings = use(damaged(sample, draw))
            results += 1
        except InputError as error:
            warnings = [error.message]
        for message in warnings:
            json.dumps([str(message), message.to_json()], ensure_ascii=False).encode()
    return results


@pytest.mark.parametrize("sample", ["text", "aspec", "xml", "wmt25", "sgml", "general"])
def test_outputs(sample):
    terms = [["temple"], []]
    scorer = Scorer([["A temple.", "A tower."]], terms, "en")

    def use(file):
        lines, warnings = read_output(file.data, file.name, ["寺", "塔"], terms, "en")
        assert len(scorer.statistics(lines)) == 2
        Diagnosis(lines, terms, scorer.rule).mended()
        return warnings

    assert 0 < outcomes(SAMPLES[sample], use) < ROUNDS


@pytest.mark.parametrize("sample", SAMPLES)
def test_test_sets(sample):
    def use(file):
        is_terms = sample in ("dic", "pairs")
        reference = File("ref", SAMPLES["text"].encode()) if is_terms else file
        test_set = read_test_set(None, [reference], file if is_terms else None, "ja", "en")
        scorer, lines = Scorer(test_set.references, test_set.terms, "en"), test_set.references[0]
        assert all(term and "\n" not in term for terms in test_set.terms for term in terms)
        assert not PastingCheck(lines, test_set.terms, scorer.rule).inspect(lines).flagged
        return test_set.warnings

    assert 0 < outcomes(SAMPLES[sample], use) < ROUNDS


@pytest.mark.parametrize("sample", SCORES)
def test_scores_by_segment(sample):
    def use(file):
        sheet = SegmentScores(file.data)
        assert all(math.isfinite(sheet.of(system, 2).sum()) for system in sheet.systems)
        return []

    assert 0 < outcomes(sample, use) < ROUNDS
