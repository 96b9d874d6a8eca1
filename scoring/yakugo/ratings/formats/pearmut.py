"""Pearmut's log of a campaign: the JSON Lines that it keeps, or the JSON that it hands out."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any

from yakugo.formats.files import one_line, split_lines
from yakugo.formats.spreadsheets import Row, Sheet, Table
from yakugo.messages import InputError, Message
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.rows import Rows, columns_of, read_rows

Entry = tuple[int, Any]
"""One saved screen, after its line or, in one JSON value, its place in the list."""

_FIELDS = ("annotator", "system", "segment", "score", "screen", "text", "start", "end")
_JSON = re.compile(r'^[\s\[]*\{\s*"[^"]', re.MULTILINE)
_RESET = "__RESET__"
_NOT_WORK = ("welcome_", "random_", "goodbye_")


class Pearmut(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        if not _JSON.search(sheet.text[:2000]):
            return None
        entries, warnings = _entries(sheet.text), []
        resets = {_user(entry): entry[0] for entry in entries if entry[1]["annotation"] == _RESET}
        kept: list[Row] = []
        voided = trials = 0
        for entry in entries:
            rows = _rows(entry)
            if entry[0] <= resets.get(_user(entry), 0):
                voided += len(rows)
            elif str(entry[1].get("item_i")).startswith(_NOT_WORK):
                trials += len(rows)
            else:
                kept += rows
        if voided:
            warnings.append(
                Message("Answers dropped because their annotator was reset: {count}.", count=voided)
            )
        if trials:
            warnings.append(
                Message("Tutorial rows and attention checks dropped: {count}.", count=trials)
            )
        found = read_rows(Table.of(kept, len(_FIELDS)), columns_of(_FIELDS))
        return replace(found, warnings=warnings)

    def settle(self, rows: Rows, warnings: list[Message]) -> Rows:
        return rows.latest(warnings)


def _entries(text: str) -> list[Entry]:
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line]
    if lines[0][1].endswith("}") and len(lines) > 1:
        entries = [(number, _loads(line, number)) for number, line in lines]
    else:
        entries = list(enumerate(_listed(_loads(text, 1)), 1))
    for number, entry in entries:
        if not (isinstance(entry, dict) and {"user_id", "annotation"} <= entry.keys()):
            raise _not_an_answer(number)
    return entries


def _loads(text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError("Line {line} is not valid JSON.", line=line) from error


def _listed(whole: Any) -> list[Any]:
    """The download holds each campaign's list under its name."""
    if isinstance(whole, list):
        return whole
    if not all(isinstance(log, list) for log in whole.values()):
        return [whole]
    if len(campaigns := [name for name, log in whole.items() if log]) > 1:
        raise InputError(
            "It holds several campaigns, which may be of different language pairs: {names}. "
            "Download each on its own.",
            names=", ".join(campaigns)[:400],
        )
    return [entry for log in whole.values() for entry in log]


def _user(entry: Entry) -> str:
    return str(entry[1]["user_id"])


def _rows(entry: Entry) -> list[Row]:
    number, saved = entry
    try:
        times = [action["time"] for action in saved.get("actions", [])] or [0]
        screen, span = saved.get("item_i"), (min(times), max(times))
        return [
            Row(
                number,
                list(map(_cell, (saved["user_id"], system, segment, score, screen, text, *span))),
            )
            for segment, text, system, score in _scores(saved)
        ]
    except (AttributeError, IndexError, KeyError, TypeError, OverflowError) as error:
        raise _not_an_answer(number) from error


def _scores(saved: dict[str, Any]) -> Iterator[tuple[Any, Any, str, Any]]:
    """Each slider's segment, source, system and score. A questionnaire has none."""
    answers = _as_list(saved["annotation"])
    items = _as_list(saved.get("item") or [{}] * len(answers))
    # `item_i` counts within one annotator's task, so only the texts tell two documents apart.
    sources = [item.get("src") for item in items]
    digest = hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:8]
    document = digest if any(sources) else f"item-{saved.get('item_i')}"
    for place, answer in enumerate(answers):
        for system, given in answer.items() if isinstance(answer, dict) else ():
            if isinstance(given, dict):
                sliders = [s for s in (given.get("sliders") or {}).values() if s is not None]
                score = (
                    fmean(sliders) if sliders and given.get("score") is None else given.get("score")
                )
                segment = items[place].get("item_id", f"{document}:{place}")
                yield segment, sources[place], system, score


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _cell(value: Any) -> str:
    return "" if value is None else one_line(str(value))


def _not_an_answer(number: int) -> InputError:
    return InputError(
        "Entry {number} is not an answer as Pearmut saves it. Other ratings must be a table, with "
        "the header annotator,system,segment,kind,score.",
        number=number,
    )
