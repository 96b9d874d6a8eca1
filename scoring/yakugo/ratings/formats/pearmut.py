"""Pearmut's log of a campaign: the JSON Lines that it keeps, or the JSON that it hands out."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from yakugo.formats.files import one_line, split_lines
from yakugo.formats.spreadsheets import Sheet
from yakugo.messages import InputError, Message
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.marks import NO_SPAN, span_of
from yakugo.ratings.formats.records import EXTRA, Record, rows_of
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.labels import Labels
from yakugo.ratings.offsets import UTF16, dump_spans, load_spans, units
from yakugo.ratings.scale import ADEQUACY
from yakugo.ratings.spans import ESA, MQM, Span, mqm_score

Entry = tuple[int, Any]
"""One saved screen, after its line or, in one JSON value, its place in the list."""

_JSON = re.compile(r'^[\s\[]*\{\s*"[^"]', re.MULTILINE)
_RESET = "__RESET__"
_NOT_WORK = ("welcome_", "random_", "goodbye_")


class Pearmut(Format):
    def read(self, sheet: Sheet) -> Rows | None:
        if not _JSON.search(sheet.text[:2000]):
            return None
        entries, warnings = _entries(sheet.as_written().text), []
        resets = {_user(entry): entry[0] for entry in entries if entry[1]["annotation"] == _RESET}
        kept: list[tuple[int, Record]] = []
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
        return replace(rows_of(kept, ADEQUACY), warnings=warnings)

    def settle(self, rows: Rows, warnings: list[Message]) -> Rows:
        rows = rows.latest(warnings)
        return _by_protocol(rows) if rows.ratings.scale == ADEQUACY else rows


def _by_protocol(rows: Rows) -> Rows:
    """The log does not name it, and saves an empty list of spans even for plain sliders."""
    ratings = rows.ratings
    if set(ratings.spans.present()) <= {"", "[]"}:
        return rows.having(spans=Labels.constant("", len(ratings)))
    spans = list(map(load_spans, ratings.spans.names))
    if np.isnan(ratings.score).all() and any(span.category for each in spans for span in each):
        scores = np.array(list(map(mqm_score, spans)))[ratings.spans.codes]
        return rows.having(score=scores, scale=MQM)
    return rows.having(scale=ESA)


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


def _rows(entry: Entry) -> list[tuple[int, Record]]:
    number, saved = entry
    try:
        times = [action["time"] for action in saved.get("actions", [])] or [0]
        screen = {"annotator": _cell(saved["user_id"]), "screen": _cell(saved.get("item_i"))}
        screen |= {"start": _cell(min(times)), "end": _cell(max(times))}
        return [(number, screen | record) for record in _records(saved)]
    except (*NO_SPAN, IndexError) as error:
        raise _not_an_answer(number) from error


def _records(saved: dict[str, Any]) -> Iterator[Record]:
    """One for each translation that was rated. A questionnaire has none."""
    answers = _as_list(saved["annotation"])
    items = _as_list(saved.get("item") or [{}] * len(answers))
    # `item_i` counts within one annotator's task, so only the texts tell two documents apart.
    sources = [item.get("src") for item in items]
    digest = hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:8]
    document = digest if any(sources) else f"item-{saved.get('item_i')}"
    for place, answer in enumerate(answers):
        for system, given in answer.items() if isinstance(answer, dict) else ():
            if isinstance(given, dict):
                segment = _cell(items[place].get("item_id", f"{document}:{place}"))
                yield {"segment": segment} | _record(items[place], system, given)


def _record(item: dict[str, Any], system: str, given: dict[str, Any]) -> Record:
    sliders = [s for s in (given.get("sliders") or {}).values() if s is not None]
    score = fmean(sliders) if sliders and given.get("score") is None else given.get("score")
    text = item["tgt"].get(system) if isinstance(item.get("tgt"), dict) else item.get("tgt")
    record = {
        "system": _cell(system),
        "score": _cell(score),
        "source": item.get("src"),
        "text": text,
        "document": _cell(item.get("doc_id")),
        "domain": _cell(item.get("domain")),
    }
    if (marks := given.get("error_spans")) is not None:
        record["spans"] = dump_spans(_span(mark, text) for mark in marks)
        record["offsets"] = "" if text == "" else UTF16
    return record | given.get(EXTRA, {})


def _span(mark: dict[str, Any], text: str | None) -> Span:
    """Its tokens such as `[missing]` are numbered on from the end of the text."""
    span = span_of(mark)
    if text is not None and span.start is not None and units(text) <= span.start != span.end:
        return span._replace(start=None, end=None)
    return span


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
