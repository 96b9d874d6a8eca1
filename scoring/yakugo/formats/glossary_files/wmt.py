"""WMT26's glossary: `{"proper": {"source term": ["rendering", …]}, "random": {…}}`."""

import re
from typing import Any

from yakugo.formats.contents import CONDITIONS, PROPER, Entry
from yakugo.formats.json_lines import entries_of
from yakugo.messages import InputError

_START = re.compile(rb'(\xef\xbb\xbf)?\s*((```|//|#).*\s*)?\{\s*["}]|\xff\xfe\{\0|\xfe\xff\0\{')
"""Also below a code fence or a comment, so that it is refused as the JSON that it nearly is."""


def is_json(data: bytes) -> bool:
    return bool(_START.match(data))


def read_object(found: dict[str, Any], condition: str) -> list[Entry]:
    """The proper terms may also stand alone, with no condition around them."""
    conditions = {key: found[key] for key in CONDITIONS if isinstance(found.get(key), dict)}
    if "terms" in found and isinstance(found["terms"], dict):
        conditions.setdefault(PROPER, found["terms"])
    if condition not in (conditions := conditions or {PROPER: found}):
        raise InputError("It has no terms under the key “{key}”.", key=condition)
    entries = [entry for entry in entries_of(conditions[condition]) or () if all(entry)]
    if not entries:
        raise InputError(
            "It is JSON, but no glossary such as {example}.",
            example='{"proper": {"temple": ["寺", "寺院"]}}',
        )
    return entries
