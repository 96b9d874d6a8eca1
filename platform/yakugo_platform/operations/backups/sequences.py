"""The last id that each table gave out. An id is in addresses, so it is never given twice."""

from collections.abc import Mapping

from django.db import connection

from yakugo_platform.operations.backups.tables import Table

_SEQUENCE = "pg_get_serial_sequence(quote_ident(%s), %s)"


def last_ids(tables: Mapping[str, Table]) -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for name, column in _id_columns(tables).items():
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT pg_sequence_last_value({_SEQUENCE})", [name, column])
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
            found[name] = cursor.fetchone()[0] or 0
    return found


def continue_after(tables: Mapping[str, Table], *used: Mapping[str, int]) -> None:
    with connection.cursor() as cursor:
        for name, column in _id_columns(tables).items():
            if not (last := max(ids.get(name, 0) for ids in used)):
                continue
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT setval({_SEQUENCE}, %s)", [name, column, last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])


def _id_columns(tables: Mapping[str, Table]) -> dict[str, str]:
    return {
        name: table._meta.auto_field.column
        for name, table in tables.items()
        if table._meta.auto_field
    }
