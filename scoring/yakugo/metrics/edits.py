"""TER's edits: sacreBLEU's search for shifts, on a faster distance."""

import math

from sacrebleu.metrics import lib_ter

Words = list[str]


def count_edits(words: Words, reference: Words) -> int:
    if not (words and reference):
        return len(words) + len(reference)
    distance = _Distance(reference, len(words))
    shifts = checked = 0
    while True:
        distance.traced = words
        gain, shifted, checked = lib_ter._shift(words, reference, distance, checked)
        if gain <= 0 or checked >= lib_ter._MAX_SHIFT_CANDIDATES:
            return shifts + distance(words)[0]
        shifts, words = shifts + 1, shifted


class _Distance:
    """Edit distance by Myers' (1999) bit vectors, in place of sacreBLEU's table of tuples.

    sacreBLEU searches only a band about the diagonal, so where the best path leaves that band its
    own answer is taken.
    """

    def __init__(self, reference: Words, length: int) -> None:
        self.traced: Words = []
        """The words whose edits are wanted. For any others, the distance is enough."""
        self._reference = reference
        self._banded = lib_ter.BeamEditDistance(reference)
        self._masks = dict.fromkeys(reference, 0)
        for place, word in enumerate(reference):
            self._masks[word] |= 1 << place
        slope, size = len(reference) / length, len(reference)
        middles = [math.floor(row * slope) for row in range(length + 1)]
        self._band = [range(m - lib_ter._BEAM_WIDTH, m + lib_ter._BEAM_WIDTH) for m in middles]
        # A path through a cell outside the band pays for its way off the diagonal and back.
        self._cheapest_outside = min(
            (
                abs(column - row) + abs(size - column - length + row)
                for row, band in enumerate(self._band)
                for column in (min(band.start - 1, row), max(band.stop, min(row, size)))
                if 0 <= column <= size
            ),
            default=math.inf,
        )

    def __call__(self, words: Words) -> tuple[int, str]:
        full = (1 << len(self._reference)) - 1
        up, down = full, 0
        rows = [(up, down)]
        for word in words:
            equal = self._masks.get(word, 0) | down
            level = (((equal & up) + up) ^ up) | equal
            rising = (down | ~(level | up)) << 1 | 1
            up, down = ((up & level) << 1 | ~(level | rising)) & full, rising & level & full
            rows.append((up, down))
        distance = len(words) + up.bit_count() - down.bit_count()
        if words is not self.traced and distance < self._cheapest_outside:
            return distance, ""
        trace = self._trace(words, rows, distance)
        return self._banded(words) if trace is None else (distance, trace)

    def _trace(self, words: Words, rows: list[tuple[int, int]], cost: int) -> str | None:
        """The edits, with sacreBLEU's letters and its order among ties; None outside the band."""

        def cost_at(row: int, column: int) -> int:
            (up, down), mask = rows[row], (1 << column) - 1
            return row + (up & mask).bit_count() - (down & mask).bit_count()

        row, column, edits = len(words), len(self._reference), []
        while row or column:
            if column not in self._band[row]:
                return None
            differs = row and column and words[row - 1] != self._reference[column - 1]
            if row and column and cost_at(row - 1, column - 1) + differs == cost:
                row, column, edit = row - 1, column - 1, "s" if differs else " "
            elif row and cost_at(row - 1, column) + 1 == cost:
                row, edit = row - 1, "d"
            else:
                column, edit = column - 1, "i"
            cost -= edit != " "
            edits.append(edit)
        return "".join(reversed(edits))
