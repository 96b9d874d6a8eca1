"""Intervals as cells of a table."""

Interval = tuple[float, float]


def interval_cells(key: str, interval: Interval | None, digits: int) -> dict[str, object]:
    """`KEY_low` and `KEY_high` for a program to read, and `KEY_span` for a person."""
    if interval is None:
        return {}
    low, high = interval
    span = f"[{low:.{digits}f}, {high:.{digits}f}]"
    return {f"{key}_low": low, f"{key}_high": high, f"{key}_span": span}
