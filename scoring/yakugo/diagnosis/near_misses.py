"""Terms that an output has in all but their typography."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate, repeat
from typing import NamedTuple

from yakugo.terms import TermRule

CAUSES = ("escapes", "width", "case", "quotes", "hyphens", "spaces")

_ESCAPE = r"&(?:amp;)*(?:\w{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});|\\u[0-9a-fA-F]{4}|\\{1,8}[^\w\s]"
_ESCAPES = re.compile(_ESCAPE)
_HYPHENS = re.compile("[-‐‑‒–—―−]")
# Subword marks and invisible characters stand where a space was, or was not, meant.
_INVISIBLE = re.compile("[▁\u00ad\u200b-\u200d\u2060\ufeff]")
_SINGLE_QUOTES, _DOUBLE_QUOTES = re.compile("[‘’‚`]"), re.compile("[“”„«»]")
_UNITS = re.compile(f"{_ESCAPE}|@-?@|.[ﾞﾟ\u0300-\u036f]*", re.DOTALL)
"""The smallest pieces of a line that can be folded one by one."""


class NearMiss(NamedTuple):
    start: int
    end: int
    text: str
    """What the output has, at `start:end`, in place of the term."""
    causes: tuple[str, ...]


def find_near_miss(term: str, line: str, rule: TermRule) -> NearMiss | None:
    """Where the line nearly has a term that it lacks."""
    loosest = _fold(term, "")
    if not loosest or loosest not in _fold(line, ""):
        return None
    # A hyphen inside a term may become a space or vanish. One at its edge, a minus say, may not.
    edged = _fold(term, "-").strip("-") != _fold(term, "-")
    hyphens = ["-"] if edged or "-" not in _fold(term + line, "-") else ["-", " ", ""]
    found = [_search(term, line, rule, hyphen) for hyphen in hyphens]
    return min(filter(None, found), key=lambda miss: len(miss.causes), default=None)


def _search(term: str, line: str, rule: TermRule, hyphen: str) -> NearMiss | None:
    units = _UNITS.findall(line)
    folded = list(map(_fold_unit, units, repeat(hyphen)))
    edges = [0, *accumulate(map(len, units))]
    ends = list(accumulate(map(len, folded)))
    wanted = _fold(term, hyphen)
    for match in re.finditer(re.escape(wanted), "".join(folded)) if wanted else ():
        start, end = (
            edges[bisect_right(ends, match.start())],
            edges[bisect_left(ends, match.end()) + 1],
        )
        text = line[start:end]
        if _fold(text, hyphen) != wanted:
            continue
        causes = _causes(term, text, rule, hyphen)
        # Without this, “can tell” would nearly be “ant”.
        regrouped = {"spaces", "hyphens"} & set(causes) and len(text) > len(term)
        if causes and (rule.stands_alone(line, start, end) or not (regrouped or rule.whole_words)):
            return NearMiss(start, end, text, causes)
    return None


def _causes(term: str, text: str, rule: TermRule, hyphen: str) -> tuple[str, ...]:
    """The differences that cannot be kept if the text is still to fold as the term does."""
    kept: tuple[str, ...] = ()
    for cause in CAUSES:
        trial = (*kept, cause)
        if rule.fold(_fold(text, hyphen, trial)) == rule.fold(_fold(term, hyphen, trial)):
            kept = trial
    return tuple(cause for cause in CAUSES if cause not in kept)


def _fold(text: str, hyphen: str, keep: tuple[str, ...] = ()) -> str:
    """The text without the differences that make a near miss, but for those in `keep`."""
    if "escapes" not in keep and ("&" in text or "\\" in text):
        text = _ESCAPES.sub(_unescape, text)
    if "width" not in keep:
        text = unicodedata.normalize("NFKC", text)
    if "case" not in keep:
        text = text.casefold()
    if "quotes" not in keep:
        text = _DOUBLE_QUOTES.sub('"', _SINGLE_QUOTES.sub("'", text))
    if "hyphens" not in keep:
        text = _HYPHENS.sub(hyphen, text.replace("@-@", "-"))
    if "spaces" not in keep:
        text = _INVISIBLE.sub("", "".join(text.replace("@@", "").split()))
    return text


_fold_unit = lru_cache(maxsize=2**14)(_fold)


def _unescape(match: re.Match[str]) -> str:
    escape = match[0]
    if escape.startswith("&"):
        return html.unescape(re.sub("^&(amp;)+(?=.)", "&", escape))
    return chr(int(escape[2:], 16)) if escape[1] == "u" else escape[-1]
