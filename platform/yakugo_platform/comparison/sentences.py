"""The sentences of a comparison: which, in what order, and what is shown of each."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from yakugo.diagnosis.failures import find_misses
from yakugo_platform.comparison.entries import Rights
from yakugo_platform.comparison.marking import as_html, changes
from yakugo_platform.comparison.pair import Pair
from yakugo_platform.participating.report import named_misses

Options = Mapping[str, str]
"""`SentenceForm.chosen`, which has no `sort`, `metric` or `against` for one who may not use it."""


def select(pair: Pair, rights: Rights, options: Options, term: str = "") -> list[int]:
    """With `term`, only sentences in which one entry meets it and the other does not."""
    a, b = pair.passed
    filters = {
        "different": pair.differs,
        "same": ~pair.differs,
        "only-a": a & ~b,
        "only-b": b & ~a,
        "neither": ~(a | b),
        "all": np.ones_like(a),
    }
    indexes = np.flatnonzero(filters[options["show"]])
    if term:
        split = [index for met in pair.split_terms for index in met.get(term, [])]
        indexes = indexes[np.isin(indexes, split)]
    if options.get("sort", "line") != "line":
        leads = pair.leads(options["metric"])[indexes]
        key = {"gap": -np.abs(leads), "a": -leads, "b": leads}[options["sort"]]
        indexes = indexes[np.argsort(key, kind="stable")]
    return _search(pair, rights, indexes.tolist(), options["q"])


def _search(pair: Pair, rights: Rights, indexes: list[int], query: str) -> list[int]:
    if not query:
        return indexes
    # A space may also be absent, so that an n-gram's tokens find the text that they came from.
    words = unicodedata.normalize("NFC", query).lower().split()
    holds = re.compile(r"[^\S\n]*".join(map(re.escape, words))).search
    texts = [pair.texts.sources, *pair.lines, *(pair.texts.references if rights.references else [])]
    return [n for n in indexes if holds("\n".join([lines[n] for lines in texts]).lower())]


def cards(
    pair: Pair, rights: Rights, options: Options, indexes: Iterable[int]
) -> list[dict[str, Any]]:
    texts, rule = pair.texts, pair.track.rule
    scores = pair.sentence_scores(options["metric"]) if rights.gaps else None

    def output(side: int, index: int, changed: bytearray) -> dict[str, Any]:
        line, terms = pair.lines[side][index], pair.terms[index]
        return {
            "side": "ab"[side],
            "html": as_html(line, changed, terms, rule),
            "score": None if scores is None else scores[side, index],
            "misses": named_misses(find_misses(terms, line, rule)),
        }

    def card(index: int) -> dict[str, Any]:
        a, b = (lines[index] for lines in pair.lines)
        references = (
            [lines[index] for lines in texts.references if lines[index]]
            if rights.references
            else []
        )
        if options.get("against") == "reference":
            changed = tuple(
                changes(line, next(iter(references), ""), rule.language)[0] for line in (a, b)
            )
        else:
            changed = changes(a, b, rule.language)
        return {
            "number": index + 1,
            "source": texts.sources[index],
            "references": references,
            "outputs": [output(side, index, flags) for side, flags in enumerate(changed)],
        }

    return [card(index) for index in indexes]
