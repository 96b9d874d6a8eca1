"""The tracker agrees with the scorer, however a text is cut into tokens."""

import random
import unicodedata

import pytest
import torch

from tests.baselines.devices import on_each_device
from yakugo.terms import TermRule
from yakugo_baselines.search.spelling import Spelling
from yakugo_baselines.search.tracker import NO_TOKEN, TermCompiler, TermStates

RULES = [
    TermRule("en"),
    TermRule("en", case_sensitive=True),
    TermRule("en", whole_words=True),
    TermRule("en", case_sensitive=True, whole_words=True),
    TermRule("ja"),
    TermRule("ja", whole_words=True),
]
ALPHABETS = [
    ["a", "b"],
    [*"aAb -_1"],
    [*"aäÄßẞ“ ", "a\u0308", "A\u0308"],
    [*"kKрР.€", "\N{KELVIN SIGN}"],
    [*"かがき神𠮷、 ", "か\u3099", "\ufa19"],
    [*"가각 ", "가\u11a8", "\u1100\u1161"],
]
BYTES = [b"", b"", *(bytes([byte]) for byte in range(256))]


def compiler_for(pieces, rule, device="cpu"):
    spelling = Spelling(pieces, end=0, unknown=1, encode=lambda text: [])
    return TermCompiler(spelling, rule, torch.device(device))


def cut(text, chance):
    """Pieces of a text's bytes: whole characters, or the single bytes of one."""
    pieces = [b""]
    for char in map(str.encode, text):
        way = chance.random()
        if way < 0.3:
            pieces += [*(bytes([byte]) for byte in char), b""]
        elif way < 0.6:
            pieces.append(char)
        else:
            pieces[-1] += char
    return pieces


def advance(tracker, progress, tokens):
    after = tracker.advance(progress, tokens.view(-1, 1, 1))
    return TermStates(after.states[:, 0], after.last[:, 0])


def met_by_tracker(cases, rule, device="cpu"):
    """Whether each (term, pieces) is met, all as one batch."""
    vocabulary = list(dict.fromkeys(piece for _, pieces in cases for piece in pieces))
    compiler = compiler_for(BYTES + vocabulary, rule, device)
    tracker = compiler.tracker([compiler.compile([term]) for term, _ in cases])
    number = {piece: token for token, piece in enumerate(vocabulary, len(BYTES))}
    progress = tracker.start
    for step in range(max(len(pieces) for _, pieces in cases)):
        tokens = [number[pieces[step]] if step < len(pieces) else 1 for _, pieces in cases]
        progress = advance(tracker, progress, torch.tensor(tokens, device=device))
    return (tracker.remaining(progress) == 0).flatten().tolist()


def random_text(alphabet, longest, chance):
    return "".join(chance.choices(alphabet, k=chance.randint(1, longest)))


def random_term(alphabet, chance):
    return unicodedata.normalize("NFC", random_text(alphabet, 3, chance)).strip() or alphabet[0]


@on_each_device
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_equals_the_scorer(rule, device):
    chance = random.Random(0)
    cases = [
        (random_term(alphabet, chance), random_text(alphabet, 10, chance))
        for alphabet in ALPHABETS * 400
    ]
    expected = [rule.meets(term, unicodedata.normalize("NFC", text)) for term, text in cases]
    found = met_by_tracker([(term, cut(text, chance)) for term, text in cases], rule, device)

    assert [case for case, a, b in zip(cases, found, expected, strict=True) if a != b] == []
    assert 100 < sum(expected) < len(cases) - 200


@pytest.mark.parametrize(
    ("term", "pieces", "met"),
    [
        ("ab", [b"a", b"a", b"b"], True),
        ("aab", [b"a", b"a", b"a", b"b"], True),
        ("Preisgeld", [b" das Pre", b"isgelder"], True),
        ("İstanbul", ["İSTANBUL".encode()], True),
        ("ä", [b"x\xc3", b"\x84y"], True),
        ("か", ["か".encode(), "\u3099".encode()], False),
        ("か", ["か".encode(), "\u0301".encode()], True),
        ("Mode A", [b"Mode", b" ", b" A"], False),
    ],
)
def test_follows_the_text_and_not_the_tokens(term, pieces, met):
    assert met_by_tracker([(term, pieces)], TermRule("en")) == [met]


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_proposal_always_brings_the_terms_nearer(rule):
    chance = random.Random(1)
    compiler = compiler_for([*BYTES, b" a", b"ab", b"aab", "かが".encode()], rule)
    lists = [[random_term(alphabet, chance) for _ in range(3)] for alphabet in ALPHABETS * 30]
    tracker = compiler.tracker([compiler.compile(terms) for terms in lists])
    progress, written = tracker.start, []
    for _ in range(int(tracker.remaining(progress).max())):
        proposals = tracker.proposals(progress)
        tokens = proposals.where(proposals != NO_TOKEN, 1)
        nearest = tracker.remaining(tracker.advance(progress, tokens)).argmin(-1, keepdim=True)
        written.append(tokens.gather(-1, nearest).flatten())
        progress = advance(tracker, progress, written[-1])

    texts = map(compiler.spelling.text, torch.stack(written, 1).tolist())
    assert [found for found in map(rule.missing, lists, texts) if found] == []


def test_a_term_inside_another_is_not_tracked():
    compiler = compiler_for(BYTES, TermRule("en"))

    terms = compiler.compile(["Ieyasu", "ieyasu Tokugawa", "Ieyasu", ""])

    assert [term.length for term in terms] == [len(" ieyasu Tokugawa")]
