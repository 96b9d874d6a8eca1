"""The file: `manifest.json`, and for each table a file with a JSON array on each line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from io import TextIOWrapper
from typing import Any, Literal
from zipfile import ZipFile

from isal import isal_zlib
from pydantic import BaseModel
from pydantic_core import to_json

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


def write_rows(archive: ZipFile, table: str, batches: Iterable[Sequence[Sequence[Any]]]) -> int:
    """One batch is compressed while the next is read."""
    count = 0
    with (
        archive.open(f"{table}.jsonl", "w", force_zip64=True) as file,
        ThreadPoolExecutor(1) as packer,
    ):
        # The same deflate as zlib's, several times as fast. `zipfile` has no option for it.
        file._compressor = isal_zlib.compressobj(wbits=-15)  # type: ignore[attr-defined]
        written = packer.submit(file.write, b"")
        for rows in batches:
            lines = b"\n".join([*map(to_json, rows), b""])
            written.result()
            written = packer.submit(file.write, lines)
            count += len(rows)
        written.result()
    return count


def read_rows(archive: ZipFile, table: str) -> Iterator[list[Any]]:
    with TextIOWrapper(archive.open(f"{table}.jsonl"), "utf-8") as lines:
        yield from map(json.loads, lines)
