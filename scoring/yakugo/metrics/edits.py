"""TER's edits: tercom's greedy search for shifts, with sacreBLEU's limits and order among ties."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from yakugo.metrics.levenshtein import (
    DELETE,
    INSERT,
    MATCH,
    Table,
    Words,
    band_along,
    diagonal_band,
)

LONGEST_SHIFT = 10
FARTHEST_SHIFT = 50
BAND = 25
MOST_CANDIDATES = 1000
"""Of shifts, over all rounds. The round that reaches it makes no shift."""

_Shift = tuple[int, int, int]
"""Its first word, its length, and the word that it is put before."""


def count_edits(words: Words, reference: Words, *, may_drift: bool = False) -> int:
    """A long stretch that is lost or added takes the best alignment out of sacreBLEU's band. With
    `may_drift`, the search is then made along that alignment too, and the lower count is taken."""
    if words == reference:
        return 0
    table = Table(words, reference, diagonal_band(len(words), len(reference), BAND))
    distance, edits = table.distance, _searched(table)
    # It takes nearly as many edits as the band is wide to leave it.
    if may_drift and distance >= BAND and (whole := Table(words, reference)).distance < distance:
        along = Table(words, reference, band_along(whole.trace(), BAND))
        return min(edits, _searched(along, has_drifted=True))
    return edits


def _searched(table: Table, has_drifted: bool = False) -> int:
    """It changes the table."""
    if table.distance <= max(abs(len(table.words) - len(table.reference)), 1):
        return table.distance  # A shift costs an edit, and changes no length.
    places = defaultdict(list)
    for place, word in enumerate(table.reference):
        places[word].append(place)
    shifts, left = 0, MOST_CANDIDATES
    while 0 < len(candidates := list(islice(_candidates(table, places, has_drifted), left))) < left:
        distance, *_, first, stretch = min(_tried(table, shift) for shift in set(candidates))
        if distance >= table.distance:
            break
        table.change(first, table.words[:first] + stretch + table.words[first + len(stretch) :])
        shifts, left = shifts + 1, left - len(candidates)
    return shifts + table.distance


def _candidates(
    table: Table, places: Mapping[str, list[int]], has_drifted: bool
) -> Iterator[_Shift]:
    """Each phrase with an error, moved to where the reference has it and has an error too."""
    words, reference, trace = table.words, table.reference, table.trace()
    is_wrong = [edit != MATCH for edit in trace if edit != INSERT]
    is_lacking = [edit != MATCH for edit in trace if edit != DELETE]
    behind, passed = [0], 0  # How many words are aligned with each prefix of the reference.
    for edit in trace:
        passed += edit != INSERT
        if edit != DELETE:
            behind.append(passed)
    for start, word in enumerate(words):
        if not any(is_wrong[start : start + LONGEST_SHIFT]):
            continue
        for place in places.get(word, ()):
            if abs((behind[place] if has_drifted else place) - start) > FARTHEST_SHIFT:
                continue
            wrong = lacking = False
            for last in range(min(LONGEST_SHIFT, len(words) - start, len(reference) - place)):
                is_there = start < behind[place + 1] <= start + last + 1
                if is_there or words[start + last] != reference[place + last]:
                    break
                wrong, lacking = (
                    wrong or is_wrong[start + last],
                    lacking or is_lacking[place + last],
                )
                if wrong and lacking:
                    for target in set(behind[place : place + last + 2]):
                        yield start, last + 1, target


def _tried(table: Table, shift: _Shift) -> tuple[int, int, int, int, int, Words]:
    """The distance after it, its rank among ties, and where and how it changes the words."""
    (start, length, target), words = shift, table.words
    end = start + length
    if target < start:
        first, stretch = target, words[start:end] + words[target:start]
    else:
        # A target inside the phrase counts from the phrase's end.
        beyond = target if target > end else target + length
        first, stretch = start, words[end:beyond] + words[start:end]
    return table.distance_with(first, stretch), -length, start, target, first, stretch
