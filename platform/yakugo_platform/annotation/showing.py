"""All that a browser learns of a batch. It names a screen by its place in the batch alone.

The stored JSON is passed on as it is: parsing it and writing it again took half of a page's time.
"""

import json
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection
from django.utils.safestring import SafeString, mark_safe

READ_ITEMS = """
    SELECT screen, stamp, CAST(content AS text), CAST(data AS text), score
    FROM annotation_item WHERE batch_id = %s ORDER BY screen, side
"""


def shown_screens(batch_id: int) -> list[str]:
    """Each screen as JSON, with its `contents`, its `answers` if it has any, and their `stamp`."""
    with connection.cursor() as cursor:
        cursor.execute(READ_ITEMS, [batch_id])
        return [_screen(list(rows)) for _, rows in groupby(cursor.fetchall(), itemgetter(0))]


def _screen(rows: list[Any]) -> str:
    stamp, contents = rows[0][1], _array([content for _, _, content, _, _ in rows])
    answers = _array([data or json.dumps(score) for *_, data, score in rows]) if stamp else "null"
    return f'{{"contents": {contents}, "answers": {answers}, "stamp": {json.dumps(stamp)}}}'


def state_for_script(fields: dict[str, Any], screens: list[str]) -> SafeString:
    """One JSON object, which cannot end the script element that holds it."""
    state = f'{json.dumps(fields)[:-1]}, "screens": {_array(screens)}}}'
    return mark_safe(state.replace("<", r"\u003C"))


def _array(values: list[str]) -> str:
    return f"[{', '.join(values)}]"
