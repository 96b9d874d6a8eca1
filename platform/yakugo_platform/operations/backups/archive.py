"""The file: `manifest.json`, and for each table a file with a JSON array on each line."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from io import TextIOWrapper
from typing import Any, Literal
from zipfile import ZipFile

from pydantic import BaseModel

MANIFEST = "manifest.json"


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal[1] = 1
    version: str
    created_at: datetime
    migrations: list[tuple[str, str]]
    """Those that were applied. Any later release can build the same tables from them."""
    tables: dict[str, Table]
    sequences: dict[str, int]
    """The last id that each table gave out, which may belong to a deleted row."""

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def read_manifest(archive: ZipFile) -> Manifest:
    return Manifest.model_validate_json(archive.read(MANIFEST))


def write_rows(archive: ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    count = 0
    with TextIOWrapper(archive.open(f"{table}.jsonl", "w", force_zip64=True), "utf-8") as lines:
        for row in rows:
            lines.write(encode(row) + "\n")
            count += 1
    return count


def read_rows(archive: ZipFile, table: str) -> Iterator[list[Any]]:
    with TextIOWrapper(archive.open(f"{table}.jsonl"), "utf-8") as lines:
        yield from map(json.loads, lines)


def _as_text(value: object) -> str:
    """The form that a field's `to_python` reads back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
