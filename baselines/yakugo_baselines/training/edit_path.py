"""The shortest path of deletions and insertions, and the lessons that the editor draws from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import TypeVar

from yakugo_baselines.model.canvas import EMPTY_SLOT, Canvas, Cell, Writer, units
from yakugo_baselines.model.editor import MOST_SLOTS
from yakugo_baselines.model.vocabulary import PAD

Item = TypeVar("Item")


class Edit(Enum):
    keep = auto()
    delete = auto()
    insert = auto()
    put_in = auto()
    """A piece of a missing term."""


Word = tuple[Cell, ...]
EditPath = list[tuple[Edit, Cell]]


def whole_words(text: str, writer: Writer) -> list[Word]:
    cells = writer.rejoined(writer.cells(text))
    return [tuple(cells[unit.start : unit.stop]) for unit in units(cells)]


def shortest_path(old: Sequence[Item], new: Sequence[Item]) -> list[tuple[Edit, Item]]:
    """Keep a longest common subsequence. Where both happen, deletions come before insertions."""
    if old == new:
        return [(Edit.keep, item) for item in old]
    common = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]  # Of old[i:] and new[j:].
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            skipping = max(common[i + 1][j], common[i][j + 1])
            common[i][j] = common[i + 1][j + 1] + 1 if old[i] == new[j] else skipping
    path, i, j = [], 0, 0
    while i < len(old) or j < len(new):
        if i < len(old) and j < len(new) and old[i] == new[j]:
            path.append((Edit.keep, old[i]))
            i, j = i + 1, j + 1
        elif i < len(old) and common[i][j] == common[i + 1][j]:
            path.append((Edit.delete, old[i]))
            i += 1
        else:
            path.append((Edit.insert, new[j]))
            j += 1
    return path


@dataclass
class Lessons:
    """Each canvas on a path, with the right move from it."""

    to_prune: Canvas
    deletions: list[int]
    to_open: Canvas
    slot_counts: list[int]
    to_fill: Canvas
    fills: list[int]
    """The piece that each place lacks; padding where it is no slot."""

    @classmethod
    def along(cls, path: Sequence[tuple[Edit, Cell]]) -> "Lessons":
        before = [(edit, cell) for edit, cell in path if edit is not Edit.insert]
        after = [(edit is Edit.insert, cell) for edit, cell in path if edit is not Edit.delete]
        kept = [index for index, (is_new, _) in enumerate(after) if not is_new]
        return cls(
            to_prune=[cell for _, cell in before],
            deletions=[edit is Edit.delete for edit, _ in before],
            to_open=[after[index][1] for index in kept],
            slot_counts=[min(right - left - 1, MOST_SLOTS) for left, right in pairwise(kept)],
            to_fill=[EMPTY_SLOT if is_new else cell for is_new, cell in after],
            fills=[cell.piece if is_new else PAD for is_new, cell in after],
        )
