"""Draw terms from a reference that look like a real task's: rare words and names, kept whole."""

import re
from collections.abc import Sequence
from random import Random

from yakugo.languages import is_chinese_or_japanese, is_in_word
from yakugo.termlists.pairs import Span, overlap
from yakugo_baselines.model.vocabulary import Vocabulary, spaced

_SPACED_WORD = re.compile(r"\w+(?:[-'’]\w+)*")
# Without spaces, a change of script ends a word. Hiragana mostly spell particles and endings.
_UNSPACED_WORD = re.compile(r"[一-鿿々ヶ]{1,6}|[ァ-ヴー]+|[^\W\u3000-\u9fff]+|[ぁ-ん]{1,4}")
_HIRAGANA = re.compile("[ぁ-ん]")
_COMMON, _RARE = 7.0, 16.0  # Surprisals, in nats: "the" has 4, "temple" 8 and a name over 16.
_MEAN_COUNT = 2.5
_LONGEST_PHRASE = 6


def word_spans(text: str, language: str) -> list[Span]:
    if is_chinese_or_japanese(language):
        return [match.span() for match in _UNSPACED_WORD.finditer(text)]
    # A vowel sign, as in Hindi or Thai, is part of its word, but is no `\w`.
    letters = text if text.isascii() else "".join("a" if is_in_word(c) else c for c in text)
    return [match.span() for match in _SPACED_WORD.finditer(letters)]


def draw_spans(
    reference: str, language: str, vocabulary: Vocabulary, random: Random, given: Sequence[Span]
) -> list[Span]:
    """Where the terms are, in random order: those `given`, and half of the time some more."""
    spans = list(given)
    if not spans or random.random() < 0.5:
        words = word_spans(reference, language)
        weights = [_weight(reference[start:end], language, vocabulary) for start, end in words]
        count = min(1 + int(random.expovariate(1 / _MEAN_COUNT)), 1 + len(words) // 3)
        for head in random.choices(range(len(words)), weights, k=count) if words else ():
            span = _grow_phrase(reference, words, weights, head, random)
            if not any(overlap(span, other) for other in spans):
                spans.append(span)
    random.shuffle(spans)
    return spans


def as_listed(reference: str, span: Span, random: Random) -> str:
    """The term as a list would give it, which often lacks the capital that begins a sentence."""
    term = reference[span[0] : span[1]]
    if span[0] == 0 and term[1:].islower() and random.random() < 0.3:
        return term[0].lower() + term[1:]
    return term


def _weight(word: str, language: str, vocabulary: Vocabulary) -> float:
    """From nearly 0 for a common word to 1 for a rare one."""
    if _HIRAGANA.match(word):
        return 0.02
    rarity = (vocabulary.surprisal(spaced(word, language)) - _COMMON) / (_RARE - _COMMON)
    return min(max(rarity, 0.02), 1.0)


def _grow_phrase(
    text: str, words: list[Span], weights: list[float], head: int, random: Random
) -> Span:
    """Take in neighbours, the rarer the likelier, but never cross punctuation."""
    edges = {-1: head, 1: head}
    for side in random.sample([-1, 1], 2):
        while edges[1] - edges[-1] + 1 < _LONGEST_PHRASE and 0 <= edges[side] + side < len(words):
            neighbour = edges[side] + side
            left, right = sorted((edges[side], neighbour))
            gap = text[words[left][1] : words[right][0]]
            if gap.strip() or random.random() > 0.1 + 0.5 * weights[neighbour]:
                break
            edges[side] = neighbour
    return words[edges[-1]][0], words[edges[1]][1]
