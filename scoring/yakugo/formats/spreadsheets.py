"""CSV and TSV files as people and spreadsheets save them."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, dropwhile, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yakugo.formats.files import OFFICE, ZIP, decode_stream, normalize
from yakugo.limits import MAX_LINE_CHARACTERS
from yakugo.messages import InputError

# A cell may hold a segment. The limit is the whole process's, so it is only ever raised.
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))

# The rarer a character is in text, the earlier it stands: the first wins a tie.
_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 50
_BLANK = " \t\r\n\u00a0\u3000\ufeff"
_NO_VALUE = {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?")
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def heading(cell: str) -> str:
    """One spelling of a column's name: `segmentid` for `Segment ID` and `segment_id`."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", cell)).casefold()


def looks_like_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain_number(cell)))


@dataclass(frozen=True)
class Table:
    """Rows of one width. Each distinct text is held once, and `cells` indexes into `texts`."""

    texts: list[str]
    cells: NDArray[np.intp]
    lines: NDArray[np.intp]

    @classmethod
    def of(cls, records: Iterable[tuple[int, list[str]]], width: int) -> "Table":
        """From each row's line and cells. Short rows are padded, and long ones refused."""
        code_of: dict[str, int] = defaultdict(count().__next__)
        codes: list[int] = []
        lines: list[int] = []
        records = iter(records)
        # A few rows at a time: the loops run in C, and repeated texts never fill the memory.
        while chunk := list(islice(records, 256)):
            starts, rows = zip(*chunk, strict=True)
            if set(map(len, rows)) != {width}:
                rows = tuple(_fitted(cells, width, line) for line, cells in chunk)
            codes += map(code_of.__getitem__, chain.from_iterable(rows))
            lines += starts
        cells = np.fromiter(codes, np.intp, len(codes)).reshape(-1, width)
        return cls(list(code_of), cells, np.array(lines, np.intp))

    def split(self, index: int, mark: str) -> "Table":
        """With a row for each of the values that a column joins by a mark."""
        values = [cell.split(mark) for cell in self.column(index)]
        rows = np.repeat(np.arange(len(values)), np.fromiter(map(len, values), np.intp))
        code_of: dict[str, int] = defaultdict(count(len(self.texts)).__next__)
        cells = self.cells[rows]
        cells[:, index] = list(map(code_of.__getitem__, chain.from_iterable(values)))
        return Table([*self.texts, *code_of], cells, self.lines[rows])

    def distinct(self, index: int) -> tuple[list[str], NDArray[np.intp]]:
        """A column's distinct texts, stripped, and the place of each row's among them."""
        used = np.bincount(self.cells[:, index]) > 0
        texts = [self.texts[code].strip() for code in np.flatnonzero(used).tolist()]
        return texts, (used.cumsum() - 1)[self.cells[:, index]]

    def column(self, index: int) -> list[str]:
        return [self.texts[code].strip() for code in self.cells[:, index].tolist()]

    def numbers(self, index: int) -> NDArray[np.float64]:
        """A column written with decimal points or commas. An empty cell or `n/a` is NaN."""
        cells, rows = self.distinct(index)
        texts = list(map(_plain_number, cells))
        commas_are_decimal = any("," in t and not _MAY_BE_THOUSANDS.fullmatch(t) for t in texts)
        values = []
        for code, text in enumerate(texts):
            values.append(float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan)
            if not math.isfinite(values[-1]) and text not in _NO_VALUE:
                raise InputError(
                    "Line {line} has “{value}” where a number should be.",
                    line=self.first_line(rows == code),
                    value=cells[code][:40],
                )
            if "," in text and not commas_are_decimal:
                raise InputError(
                    "The comma in “{value}” on line {line} may mark decimals or thousands. "
                    "Write decimals with a point, and thousands with no mark.",
                    line=self.first_line(rows == code),
                    value=cells[code],
                )
        return np.array(values)[rows]

    def first_line(self, rows: NDArray[np.bool_]) -> int:
        return int(self.lines[rows.argmax()])

    def without(self, cells: Sequence[str]) -> "Table":
        """Without the rows that hold just these cells."""
        rows = np.arange(len(self.lines))
        for index, cell in enumerate(cells):
            codes = self.cells[rows, index]
            used = np.flatnonzero(np.bincount(codes)).tolist()
            rows = rows[np.isin(codes, [c for c in used if self.texts[c].strip(_BLANK) == cell])]
        if not len(rows):
            return self
        return Table(self.texts, np.delete(self.cells, rows, axis=0), np.delete(self.lines, rows))


class Sheet:
    """A file of cells separated by tabs, semicolons, commas or bars."""

    def __init__(self, data: bytes, encoding: str = "utf-8") -> None:
        if data.startswith((ZIP, OFFICE)):
            raise InputError("It is a workbook or an archive. Save the sheet as CSV in UTF-8.")
        self._written = "".join(decode_stream([data], encoding)).removeprefix("\ufeff")
        if declared := re.match(r'"?sep=([\t;,|])"?(?=[\r\n])', self._written):
            self._written = self._written[declared.end() :]
        self.text = normalize(self._written)
        self.separator = declared[1] if declared else _separator(self.text[:20_000])
        self._quoted = self.separator != "\t" or is_quoted_tsv(self.text)

    def as_written(self, is_plain_tsv: bool = False) -> "Sheet":
        """Before NFC, which would move what offsets point at. A plain TSV's quotes are text."""
        sheet = copy(self)
        sheet.text = self._written
        if is_plain_tsv:
            sheet.separator, sheet._quoted = "\t", False
        return sheet

    def rows(self) -> Iterator[Row]:
        """Each row that holds anything, with its cells stripped. Rows may differ in length."""
        for line, cells in self._records():
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield Row(line, stripped)

    def find(self, is_wanted: Callable[[Sequence[str]], object]) -> Row | None:
        """The first row near the top whose cells pass a test: a header, below any title."""
        return next((row for row in self._top if is_wanted(row.cells)), None)

    @cached_property
    def _top(self) -> list[Row]:
        return list(islice(self.rows(), _ROWS_SEARCHED))

    def table(self, width: int, below: int = 0) -> Table:
        """The rows below a line, without empty ones."""
        records = dropwhile(lambda record: record[0] <= below, self._records())
        return Table.of(records, width).without([""] * width)

    def table_under(self, header: Row) -> Table:
        """Its rows, without the repeats of the header that joining files end to end leaves."""
        return self.table(len(header.cells), below=header.line).without(header.cells)

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(
            io.StringIO(self.text, newline=""),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                "Line {line} cannot be split into cells. A cell that starts with a quote must end "
                "with one, and any quote inside it must be doubled.",
                line=line,
            ) from error


def _fitted(cells: list[str], width: int, line: int) -> list[str]:
    if "".join(cells[width:]).strip():
        raise InputError(
            "Line {line} has {found} cells, but the table has {width} columns. "
            "Put quotes around a cell that holds the separator.",
            line=line,
            found=len(cells),
            width=width,
        )
    return (cells + [""] * width)[:width]


def _separator(start: str) -> str:
    def evenness(separator: str) -> int:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evenness)


def is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote the cells of a TSV file; in one that was typed, a quote is just text."""
    return '"' not in text or all(
        re.fullmatch(r'"([^"]|"")*" *', cell)
        for cell in re.findall(r'(?<![^\t\r\n])"(?:(?:[^"\t]|"")*+")?[^\t\r\n]*', text)
    )


def _plain_number(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").lower()
    return text.strip().removesuffix("%").rstrip()
