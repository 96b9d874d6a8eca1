"""Every app's tables, as some migrations leave them, and their rows."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from yakugo.messages import InputError

Table = type[Model]
Migration = tuple[str, str]

# What belongs to the moment, or can be made again, is in no backup.
PASSING = {
    "django_session",
    "doubts_guess",
    "jobs_worker",
    "operations_letter",
    "participating_checkedfile",
    "release_archive",
    "release_archivepart",
    "web_receipt",
}
_PLAIN = ("AutoField", "BooleanField", "CharField", "FloatField", "IntegerField", "TextField")


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def tables_after(migrations: Collection[Migration]) -> dict[str, Table]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.disk_migrations)):
        raise InputError(
            "The data is from a later release of Yakugo ({migration}). Upgrade this one first.",
            migration=".".join(unknown[0]),
        )
    known = [migration for migration in migrations if migration in loader.graph.nodes]
    models = loader.project_state(known).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def fields_of(table: Table) -> dict[str, Field]:
    fields = table._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def select(table: Table) -> Iterator[list[Any]]:
    """Batches of rows. JSON stays text: that is quicker, and keeps its null apart from SQL's."""
    fields = fields_of(table).values()
    values = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    holds_files = any(isinstance(field, BinaryField) for field in fields)
    size = 4 if holds_files else 500
    rows = table._base_manager.order_by("pk").values_list(*values).iterator(size)
    while batch := list(islice(rows, size)):
        yield list(map(_without_bytes, batch)) if holds_files else batch


def _without_bytes(row: Iterable[Any]) -> list[Any]:
    """In the form that a field's `to_python` reads back."""
    return [b64encode(value) if isinstance(value, bytes) else value for value in row]


def insert(table: Table, columns: list[str], rows: Iterable[list[Any]]) -> None:
    """Without the models, which would stamp new times on the rows."""
    quote = connection.ops.quote_name
    target = f"{quote(table._meta.db_table)} ({', '.join(map(quote, columns))})"
    prepared = _prepared([fields_of(table)[column] for column in columns], rows)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            statement = f"INSERT INTO {target} VALUES ({places})"
            cursor.executemany(statement, prepared)  # type: ignore[arg-type]


def _prepared(fields: list[Field], rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    targets = [getattr(field, "target_field", field) for field in fields]
    encoded = [
        (place, field)
        for place, field in enumerate(targets)
        if not field.get_internal_type().endswith((*_PLAIN, "JSONField"))
    ]
    for row in rows:
        for place, field in encoded:
            row[place] = field.to_python(row[place])
            if not isinstance(field, BinaryField):
                row[place] = field.get_db_prep_save(row[place], connection)
        yield row
