"""Ratings as records, for formats that are no plain table.

What such a format has no place for is written beside each answer, under `EXTRA`. Other tools pass
over it, and reading it back loses nothing.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from yakugo.formats.spreadsheets import Table
from yakugo.messages import InputError
from yakugo.ratings.formats.rows import Rows, columns_of, read_rows
from yakugo.ratings.model import Kind, Rating, Ratings
from yakugo.ratings.scale import Scale
from yakugo.tables import spreadsheet_cell

EXTRA = "yakugo"
Record = dict[str, Any]
"""Fields of `Rating`, with `pair`, `scale` and `screen`."""

_FIELDS = (*Rating._fields, "pair", "screen")
_DEFAULTS = Rating._field_defaults | {"kind": Kind.output.value, "pair": ""}


def rows_of(records: Iterable[tuple[int, Record]], scale: Scale) -> Rows:
    """From each record and its line. `scale` is that of a record which names none."""
    rows, scales = [], set()
    for line, record in records:
        scales.add(_scale(record["scale"], line) if "scale" in record else scale)
        values = (record.get(name, _DEFAULTS.get(name)) for name in _FIELDS)
        rows.append((line, ["" if v is None else str(spreadsheet_cell(v)) for v in values]))
    if len(scales) > 1:
        raise InputError("Its scores are on several scales. Import each on its own.")
    return read_rows(Table.of(rows, len(_FIELDS)), columns_of(_FIELDS), next(iter(scales), scale))


def _scale(stored: Any, line: int) -> Scale:
    match stored:
        case {
            "name": str(name),
            "lowest": int() | float() as lowest,
            "highest": int() | float() | None as highest,
            "lower_is_better": bool(lower_is_better),
        }:
            return Scale(name, lowest, highest, lower_is_better)
    raise damaged_extra(line)


def damaged_extra(line: int) -> InputError:
    return InputError("Line {line} has a “yakugo” field that Yakugo did not write.", line=line)


def extra_of(rating: Rating, ratings: Ratings, held: Mapping[str, Any], scale: Scale) -> Record:
    """What reading the rating back would get wrong, if the format holds only `held` and `scale`."""
    whole = rating._asdict() | {"pair": ratings.pair or ""}
    extra = {key: v for key, v in whole.items() if v != held.get(key, _DEFAULTS.get(key))}
    return extra if ratings.scale == scale else extra | {"scale": ratings.scale.to_json()}


def system_shown(rating: Rating) -> str:
    """Other tools know no controls, and must not count one towards the system of its twin."""
    return rating.system if rating.kind == Kind.output else f"{rating.system}#{rating.kind}"
