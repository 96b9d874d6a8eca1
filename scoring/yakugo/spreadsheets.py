"""CSV and TSV files as people and spreadsheets save them."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from yakugo.files import decode
from yakugo.messages import InputError

# The rarer a character is in text, the earlier it stands: the first wins a tie.
_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 50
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
    """Rows of one width, held as a single list, since a million lists are slow to build."""

    width: int
    cells: list[str]
    lines: list[int]

    def column(self, index: int) -> list[str]:
        """A column's cells, not yet stripped."""
        return self.cells[index :: self.width]

    def without(self, header: Row) -> "Table":
        """Without repeats of the header, which joining files end to end leaves among the rows."""
        column = self.column(self.width - 1)
        if header.cells[-1] not in column:
            return self
        rows = zip(self.lines, zip(*[iter(self.cells)] * self.width, strict=True), strict=True)
        kept = {line: row for line, row in rows if [c.strip() for c in row[1:]] != header.cells[1:]}
        return Table(self.width, [cell for row in kept.values() for cell in row], list(kept))

    def numbers(self, index: int) -> list[float]:
        """A column written with decimal points or commas. An empty cell or `n/a` is NaN."""
        column = self.column(index)
        texts = {cell: _plain_number(cell) for cell in dict.fromkeys(column)}
        commas_are_decimal = any(
            "," in text and not _MAY_BE_THOUSANDS.fullmatch(text) for text in texts.values()
        )
        values = dict.fromkeys(texts, math.nan)
        for cell, text in texts.items():
            if text in _NO_VALUE:
                continue
            if _NUMBER.fullmatch(text):
                values[cell] = float(text.replace(",", "."))
            if not math.isfinite(values[cell]):
                raise InputError(
                    "Line {line} has “{value}” where a number should be.",
                    line=self.lines[column.index(cell)],
                    value=cell.strip()[:40],
                )
            if "," in text and not commas_are_decimal:
                raise InputError(
                    "The comma in “{value}” on line {line} may mark decimals or thousands. "
                    "Write decimals with a point, and thousands with no mark.",
                    line=self.lines[column.index(cell)],
                    value=cell.strip(),
                )
        return list(map(values.__getitem__, column))


class Sheet:
    """A file of cells separated by tabs, semicolons, commas or bars."""

    def __init__(self, data: bytes, encoding: str = "utf-8") -> None:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError("It is a workbook or an archive. Save the sheet as CSV in UTF-8.")
        self._text = decode(data, encoding)
        if declared := re.match(r'"?sep=([\t;,|])"?(?=[\r\n])', self._text):
            self._text = self._text[declared.end() :]
        self.separator = declared[1] if declared else _separator(self._text[:20_000])
        self._quoted = self.separator != "\t" or _is_quoted_tsv(self._text)

    def rows(self) -> Iterator[Row]:
        """Each row that holds anything, with its cells stripped. Rows may differ in length."""
        for line, cells in self._records():
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield Row(line, stripped)

    def find(self, is_wanted: Callable[[Sequence[str]], object]) -> Row | None:
        """The first row near the top whose cells pass a test: a header, below any title."""
        return next((r for r in islice(self.rows(), _ROWS_SEARCHED) if is_wanted(r.cells)), None)

    def table(self, width: int, below: int = 0) -> Table:
        """The rows below a line, without empty ones. Short rows are padded, long ones refused."""
        table = Table(width, [], [])
        for line, cells in self._records():
            if line <= below or not (cells and (cells[0].strip() or "".join(cells).strip())):
                continue
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    raise InputError(
                        "Line {line} has {found} cells, but the table has {width} columns. "
                        "Put quotes around a cell that holds the separator.",
                        line=line,
                        found=len(cells),
                        width=width,
                    )
                cells = (cells + [""] * width)[:width]
            table.cells.extend(cells)
            table.lines.append(line)
        return table

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(
            io.StringIO(self._text, newline=""),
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


def _separator(start: str) -> str:
    def evenness(separator: str) -> int:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evenness)


def _is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote the cells of a TSV file; in one that was typed, a quote is just text."""
    return all(
        re.fullmatch(r'"([^"]|"")*" *', cell)
        for cell in re.findall(r'(?<![^\t\r\n])"(?:(?:[^"\t]|"")*+")?[^\t\r\n]*', text)
    )


def _plain_number(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").lower()
    return text.strip().removesuffix("%").rstrip()
