"""How alike two candidates sound or look: 京都 and Kyoto, レーザ and laser, 図書館 and 图书馆."""

import re
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii

from yakugo.languages import HAN, KATAKANA, is_chinese_or_japanese, script_of
from yakugo.termlists.candidates import Sentence

_KANJI = re.compile(f"[{HAN}]")
_KATAKANA = re.compile(f"[{KATAKANA}]")
# Romanisations differ in long vowels, doubled consonants and the like, so both sides lose those.
_SOUND_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[^a-z0-9]", ""),
        (r"(sh|ch|j)iy", r"\1"),
        (r"iy", "y"),
        (r"t(?=[kpc]|s[^u])", ""),
        (r"m(?=[bpm])", "n"),
        (r"ou", "o"),
        (r"([a-z])\1", r"\1"),
    ]
]
# A loanword keeps its consonants, as far as Japanese tells them apart.
_CONSONANT_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"ph", "f"),
        (r"c(?=[eiy])|t(?=io)|[st]h|z", "s"),
        (r"ch|ts", "t"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"r(?![aeiouy])", ""),
        (r"l", "r"),
        (r"v", "b"),
        (r"j", "g"),
        (r"[aeiouyhw]", ""),
        (r"(.)\1", r"\1"),
    ]
]


def _rewrite(text: str, rules: Sequence[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _sounds(sentence: Sentence, other_language: str) -> list[str]:
    """Each token in Latin letters. Kanji count as Chinese when the other side is Chinese."""
    by_reading = script_of(sentence.language) == "Jpan" and not is_chinese_or_japanese(
        other_language
    )
    spellings = (_KANJI.sub("", t.reading) if by_reading else t.text for t in sentence.tokens)
    return [_rewrite(anyascii(spelling).lower(), _SOUND_RULES) for spelling in spellings]


def _likeness(left: Sequence[str], right: Sequence[str], size: int) -> np.ndarray:
    """The cosine of each pair's letter n-grams, which lets a name's parts change places."""
    numbers: dict[str, int] = {}
    grams = [
        [numbers.setdefault(text[i : i + size], len(numbers)) for i in range(len(text) - size + 1)]
        for text in (*left, *right)
    ]
    table = np.zeros((len(grams), len(numbers)), np.float32)
    for row, found in zip(table, grams, strict=True):
        row[found] = 1
    rows, columns = table[: len(left)], table[len(left) :]
    return rows @ columns.T / np.sqrt(np.outer(rows.sum(1) + 1, columns.sum(1) + 1))


def _phrases(sentence: Sentence, words: Sequence[str]) -> list[str]:
    return [f" {''.join(words[c.start : c.stop])} " for c in sentence.candidates]


def spelling_signals(left: Sentence, right: Sentence) -> dict[str, np.ndarray]:
    sides = (left, _sounds(left, right.language)), (right, _sounds(right, left.language))
    sounds = [_phrases(sentence, words) for sentence, words in sides]
    consonants = [
        _phrases(sentence, [_rewrite(word, _CONSONANT_RULES) for word in words])
        for sentence, words in sides
    ]
    # Consonants match by chance too often to count for any word but a loanword.
    borrowed = [len(_KATAKANA.findall(phrase)) / len(phrase) for phrase in left.phrases()]
    likeness = np.maximum(
        _likeness(sounds[0], sounds[1], 3),
        _likeness(consonants[0], consonants[1], 2) * np.sqrt(borrowed)[:, None],
    )
    return {
        "sound": likeness,
        "sound_rivalled_left": likeness.max(1, keepdims=True) - likeness,
        "sound_rivalled_right": likeness.max(0, keepdims=True) - likeness,
    }
