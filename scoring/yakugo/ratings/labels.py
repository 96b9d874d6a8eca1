"""Columns of names held as integers, so that a million ratings are array arithmetic."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Labels:
    """Row `i` holds `names[codes[i]]`. After `take`, some names may have no rows."""

    names: list[str]
    codes: Codes

    @classmethod
    def of(cls, values: Sequence[Any], spell: Callable[[Any], str] = str) -> Self:
        """`spell` is called once for each distinct value, and may give several the same name."""
        code_of = dict.fromkeys(values, 0)
        names: dict[str, int] = {}
        for value in code_of:
            code_of[value] = names.setdefault(spell(value), len(names))
        return cls(list(names), np.fromiter(map(code_of.__getitem__, values), np.intp, len(values)))

    @classmethod
    def constant(cls, name: str, length: int) -> Self:
        return cls([name], np.zeros(length, np.intp))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        merged = cls.of([name for part in parts for name in part.names])
        starts = np.cumsum([0, *(len(part.names) for part in parts)])
        rows = np.concatenate([part.codes + s for part, s in zip(parts, starts, strict=False)])
        return cls(merged.names, merged.codes[rows])

    def renamed(self, spell: Callable[[str], str]) -> Self:
        spelt = self.of(self.names, spell)
        if len(spelt.names) == len(self.names):
            return type(self)(spelt.names, self.codes)
        return spelt.take(self.codes)

    def take(self, rows: Mask | Codes) -> Self:
        return type(self)(self.names, self.codes[rows])

    def among(self, names: Iterable[str]) -> Mask:
        wanted = set(names)
        return np.array([name in wanted for name in self.names], dtype=bool)[self.codes]

    def present(self) -> list[str]:
        return [self.names[code] for code in np.flatnonzero(np.bincount(self.codes))]

    def tolist(self) -> list[str]:
        return list(map(self.names.__getitem__, self.codes.tolist()))


def group(*columns: Codes) -> tuple[Codes, Codes]:
    """Each row's group of rows that agree in all columns, and one row of each group.

    Groups are numbered in the order of their columns.
    """
    key = np.zeros(len(columns[0]), np.intp)
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if int(key.max(initial=0)) * size >= 2**62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * size + column
    distinct, groups = np.unique(key, return_inverse=True)
    members = np.empty(len(distinct), np.intp)
    members[groups] = np.arange(len(key))
    return groups, members


def joined(left: Labels, right: Labels, mark: str) -> Labels:
    codes, members = group(left.codes, right.codes)
    parts = zip(left.take(members).tolist(), right.take(members).tolist(), strict=True)
    return Labels.of(list(map(mark.join, parts))).take(codes)


def numbered(values: Floats) -> Codes:
    """Codes for `group`: the same for equal values."""
    return np.unique(values, return_inverse=True)[1]


def occurrences(groups: Codes) -> Codes:
    """How many earlier rows are in each row's group."""
    rows = np.argsort(groups, kind="stable")
    earlier = np.empty(len(groups), np.intp)
    earlier[rows] = np.arange(len(groups)) - np.searchsorted(groups[rows], groups[rows])
    return earlier


def first_rows(groups: Codes, order: Codes | Floats) -> Mask:
    """Marks one row of each group: the lowest in `order`, and the earliest among equals."""
    rows = np.lexsort((order, groups))
    marked = np.zeros(len(groups), bool)
    marked[rows[np.diff(groups[rows], prepend=-1) != 0]] = True
    return marked


def means(groups: Codes, values: Floats, size: int = 0) -> Floats:
    """Each group's mean, or NaN for a group with no rows."""
    with np.errstate(invalid="ignore"):
        return np.bincount(groups, values, size) / np.bincount(groups, minlength=size)


def deviations(groups: Codes, values: Floats, size: int) -> Floats:
    """Each group's sample deviation, or NaN for a group with under two rows."""
    squares = np.bincount(groups, (values - means(groups, values)[groups]) ** 2, size)
    freedom = np.bincount(groups, minlength=size) - 1
    return np.sqrt(squares / np.where(freedom > 0, freedom, np.nan))
