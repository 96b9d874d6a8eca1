"""Finding a table's columns by their headings, and the usual headings in a table of scores."""

from collections.abc import Mapping, Sequence

from yakugo.formats.spreadsheets import heading

SYSTEM = ("system", "systemname", "systemid", "sysname", "sys", "entry", "name", "model", "team")
# Beside an id, a column “segment” or “sentence” holds the text.
SEGMENT = ("segmentid", "segid", "sentenceid", "segment", "seg", "line", "sentence")


def named_columns(cells: Sequence[str], headings: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Where a header has each field. `headings` gives a field's headings, best first."""
    found = list(map(heading, cells))
    return {
        name: found.index(wanted)
        for name, choices in headings.items()
        for wanted in reversed(choices)
        if wanted in found
    }
