"""Which tracks a file's name can mean, such as `TEAM.ende.proper.jsonl` or `big.ja-en.txt`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

from yakugo.formats.contents import CONDITIONS, NO_TERMS
from yakugo.languages import is_language, named_language
from yakugo_platform.tasks.models import Track

_JOINED_PAIR = re.compile(r"([a-z]{2})2?([a-z]{2})|([a-z]{3})2?([a-z]{3})")


def tracks_named(file_name: str, tracks: Sequence[Track]) -> list[Track] | None:
    """None if the name tells nothing. It may also name a pair or a condition that no track has."""
    words = words_of(PurePath(file_name).name)
    conditions = set(words).intersection(CONDITIONS)
    pairs = list(_pairs(words, {code for track in tracks for code in track.languages}))
    possible = [
        track
        for track in tracks
        if not conditions or _condition(track) in conditions
        if not pairs or any(all(map(is_language, pair, track.languages)) for pair in pairs)
    ]
    possible = _fullest({track: _own_words(track).intersection(words) for track in possible})
    spelt = {track: _spelt(words_of(track.slug), words) for track in possible}
    is_told = conditions or pairs or any(spelt.values()) or len(possible) < len(tracks)
    return _fullest(spelt) if is_told else None


def words_of(name: str) -> list[str]:
    text = unicodedata.normalize("NFKC", name).lower()
    return re.findall(r"[^\W_]+", re.sub(r"(?<![a-z])no[\W_]?terms?(?![a-z])", NO_TERMS, text))


def _condition(track: Track) -> str:
    return next((word for word in words_of(track.slug) if word in CONDITIONS), track.condition)


def _pairs(words: list[str], known: set[str]) -> Iterator[tuple[str, str]]:
    """Many short words are some language's code, so one of the two must be the task's."""
    joined = (found for word in words if (found := _JOINED_PAIR.fullmatch(word)))
    halves = [(found[1] or found[3], found[2] or found[4]) for found in joined]
    for first, second in [*halves, *pairwise(word for word in words if word != "to")]:
        is_ours = any(is_language(side, code) for side in (first, second) for code in known)
        if is_ours and named_language(first) and named_language(second):
            yield first, second


def _own_words(track: Track) -> set[str]:
    """What tells a track from others of its pair and condition: a domain, or the `tw` of zh-TW."""
    source, target = (words_of(code) for code in track.languages)
    usual = {source[0], target[0], source[0] + target[0], *CONDITIONS}
    return {*words_of(track.slug), *source, *target} - usual


def _spelt(slug: list[str], words: list[str]) -> set[str]:
    """The slug's words, if they stand in a row in the name."""
    is_there = any(words[start : start + len(slug)] == slug for start in range(len(words)))
    return set(slug) if is_there else set()


def _fullest(signs: dict[Track, set[str]]) -> list[Track]:
    """Those for which no other track has the same signs and more."""
    return [track for track, own in signs.items() if not any(own < s for s in signs.values())]
