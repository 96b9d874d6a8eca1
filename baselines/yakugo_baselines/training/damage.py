"""Damage a reference as LeCA's drafts are damaged: a term left out, misspelt or replaced."""

from random import Random

from yakugo_baselines.model.vocabulary import Vocabulary, is_joined, spaced
from yakugo_baselines.training.term_sampling import draw_spans, word_spans

_STAND_INS = {"nothing": 0.35, "repeat": 0.3, "misspelt": 0.2, "stranger": 0.15}


def stand_in(
    parts: list[str], index: int, other: str, language: str, vocabulary: Vocabulary, random: Random
) -> str:
    """What a draft has in place of the term `parts[index]`. `other` is any other sentence."""
    (kind,) = random.choices(list(_STAND_INS), list(_STAND_INS.values()))
    term, rest = parts[index], [*parts[1:index:2], *parts[index + 2 :: 2]]
    if kind == "repeat" and rest and random.random() < 0.7:
        return random.choice(rest)
    if kind == "repeat":
        other = "".join(parts[:index] + parts[index + 1 :])
    spans = draw_spans(other, language, vocabulary, random, ())
    if kind == "nothing" or not spans:
        return ""
    stranger = spaced(other[slice(*spans[0])], language)
    if kind != "misspelt":
        return stranger
    pieces = vocabulary.encode(term)
    start = random.randrange(len(pieces))
    end = start + 1 + int(random.expovariate(0.7))
    pieces[start:end] = random.choice([[], vocabulary.encode(stranger)[start > 0 :][:2]])
    return spaced(vocabulary.decode(pieces), language)


def without_last_words(text: str, language: str, random: Random) -> str:
    """A lost term often takes its neighbours with it."""
    starts = [start for start, _ in word_spans(text, language)]
    if not (starts and (count := _lost_words(random))):
        return text
    return text[: starts[max(len(starts) - count, 0)]].rstrip()


def without_first_words(text: str, language: str, random: Random) -> str:
    ends = [end for _, end in word_spans(text, language)]
    if not (ends and (count := _lost_words(random))):
        return text
    rest = text[ends[min(count, len(ends)) - 1] :]
    return rest.lstrip("、，") if is_joined(language) else rest


def _lost_words(random: Random) -> int:
    return 0 if random.random() < 0.5 else 1 + int(random.expovariate(1.0))
