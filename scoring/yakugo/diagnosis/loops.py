"""Lines in which a system got stuck, and said the same thing over and over."""

from collections.abc import Sequence

_LONGEST_UNIT = 400
_SHORTEST_LOOP = 40
_PROBE = 24


def looping_lines(lines: Sequence[str], sources: Sequence[str] | None) -> list[int]:
    """Those whose source repeats itself too, however briefly, must go on far longer than it."""
    repeating = {
        index
        for index, line in enumerate(lines)
        if len(line) >= _SHORTEST_LOOP
        for at in range(0, len(line) - _PROBE, _PROBE)
        if line[at : at + _PROBE] in line[at + 1 : at + _LONGEST_UNIT + _PROBE]
    }
    return [
        index
        for index in sorted(repeating)
        if (loop := _longest_loop(lines[index], _PROBE, repeats=5)) >= _SHORTEST_LOOP
        and not (sources and loop < 5 * _longest_loop(sources[index], probe=4, repeats=3))
    ]


def _longest_loop(line: str, probe: int, repeats: int) -> int:
    """In characters. Each probe is sought only nearby, so the cost is in proportion to the text."""
    longest = start = 0
    while start + probe < len(line):
        again = line.find(line[start : start + probe], start + 1, start + _LONGEST_UNIT + probe)
        if again > 0:
            unit, end = line[start:again], start
            while line.startswith(unit, end):
                end += len(unit)
            if end - start >= repeats * len(unit):
                longest, start = max(longest, end - start), end - probe
        start += probe
    return longest
