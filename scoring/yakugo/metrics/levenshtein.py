"""Edit distance between lists of words, by Myers' (1999) bit vectors, within a band if wanted."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

Words = list[str]
Band = list[range]
"""For each row, the columns that a path keeps within."""

MATCH, SUBSTITUTE, DELETE, INSERT = " sdi"
"""The letters of a trace, which turns the words into the reference."""

_Row = tuple[int, int, int]
"""The cost in the row's first column, then a bit for each column where it rises, and falls."""
_Step = tuple[int, int, int, int, int]


class Table:
    """The costs of turning each prefix of some words into each prefix of the reference."""

    def __init__(self, words: Words, reference: Words, band: Band | None = None) -> None:
        self.reference = reference
        self._masks = dict.fromkeys(reference, 0)
        for place, word in enumerate(reference):
            self._masks[word] |= 1 << place
        self._band, self._starts, self._steps = _plan(len(words), len(reference), band)
        self._rows: list[_Row] = [(0, (1 << len(reference)) - 1, 0)]
        self.change(0, words)

    def change(self, first: int, words: Words) -> None:
        """Take as many other words, which are the same before `first`."""
        self.words = words
        self._rows[first + 1 :] = self._rows_after(first, words[first:])
        self.distance = _last_cost(self._rows[-1])

    def distance_with(self, first: int, stretch: Words) -> int:
        """The distance if `stretch` stood from `first` on, in place of as many words."""
        end, row = first + len(stretch), self._rows[first]
        for number, row in enumerate(
            self._rows_after(first, stretch + self.words[end:]), first + 1
        ):
            # Once a row is an old one but for a constant, so are all that follow.
            if number >= end and row[1:] == (old := self._rows[number])[1:]:
                return self.distance + row[0] - old[0]
        return _last_cost(row)

    def trace(self) -> str:
        """On the way back from the end, it prefers a match or substitution, then a deletion."""
        words, reference, cost_at = self.words, self.reference, self._cost_at
        row, column, cost, edits = len(words), len(reference), self.distance, []
        while row and column:
            differs = words[row - 1] != reference[column - 1]
            if cost_at(row - 1, column - 1) + differs == cost:
                row, column, edit = row - 1, column - 1, SUBSTITUTE if differs else MATCH
            elif cost_at(row - 1, column) + 1 == cost:
                row, edit = row - 1, DELETE
            else:
                column, edit = column - 1, INSERT
            cost -= edit != MATCH
            edits.append(edit)
        return DELETE * row + INSERT * column + "".join(reversed(edits))

    def _cost_at(self, row: int, column: int) -> float:
        if column not in self._band[row]:
            return math.inf
        (cost, up, down), mask = self._rows[row], (1 << column - self._starts[row]) - 1
        return cost + (up & mask).bit_count() - (down & mask).bit_count()

    def _rows_after(self, first: int, words: Sequence[str]) -> Iterator[_Row]:
        (cost, up, down), mask_of = self._rows[first], self._masks.get
        for word, (start, moved, new, reached, full) in zip(
            words, self._steps[first:], strict=True
        ):
            if moved:
                left = (1 << moved) - 1
                cost += (up & left).bit_count() - (down & left).bit_count()
                up, down = up >> moved, down >> moved
            cost, up = cost + 1, up | new
            equal = mask_of(word, 0) >> start & reached | down
            level = (((equal & up) + up) ^ up) | equal
            rising = (down | ~(level | up)) << 1 | 1
            up, down = ((up & level) << 1 | ~(level | rising)) & full, rising & level & full
            yield cost, up, down


def _plan(length: int, size: int, band: Band | None) -> tuple[Band, list[int], list[_Step]]:
    if band is None:
        whole = range(size + 1)
        return [whole] * (length + 1), [0] * (length + 1), [_step((0, 0), (whole, whole))] * length
    # A row starts one column before its band, if the row above has that column.
    starts = [0, *(max(below.start - 1, above.start) for above, below in pairwise(band))]
    return band, starts, list(map(_step, pairwise(starts), pairwise(band)))


def diagonal_band(length: int, size: int, width: int) -> Band | None:
    """sacreBLEU's, unless it holds every column. The first row has all, and the last the end."""
    if width > size or not length:
        return None
    slope = size / length
    if width < slope / 2:
        width = math.ceil(slope / 2 + width)
    middles = (math.floor(row * slope) for row in range(1, length + 1))
    return [
        range(size + 1),
        *(range(max(middle - width, 0), min(middle + width, size + 1)) for middle in middles),
    ]


def band_along(trace: str, width: int) -> Band:
    """The columns that a trace passes in each row, and `width` more on either side."""
    ends, column = [[0, 0]], 0
    for edit in trace:
        column += edit != DELETE
        if edit == INSERT:
            ends[-1][1] = column
        else:
            ends.append([column, column])
    return [range(max(first - width, 0), min(last + width, column) + 1) for first, last in ends]


def _step(starts: tuple[int, int], bands: tuple[range, range]) -> _Step:
    """A row's start, how far that moved, and masks: of the columns that the row above lacks,
    of those that a match can reach from it, and of all.

    The row above is taken to rise through what it lacks, which no best path gains by.
    """
    (before, start), (above, band) = starts, bands
    full, shared = (1 << band.stop - 1 - start) - 1, (1 << above.stop - 1 - start) - 1
    return start, start - before, full & ~shared, shared << 1 | 1, full


def _last_cost(row: _Row) -> int:
    return row[0] + row[1].bit_count() - row[2].bit_count()
