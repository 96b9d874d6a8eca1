"""Terms that an output has in all but their typography, or their inflection."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from typing import NamedTuple

from yakugo.diagnosis.inflections import find_inflected
from yakugo.memo import Memo
from yakugo.substrings import starts
from yakugo.terms import TermRule, renderings
from yakugo.terms.words import Span

INFLECTION = "inflection"
_TYPOGRAPHY = ("escapes", "width", "case", "quotes", "hyphens", "spaces")

_ESCAPE = (
    r"&(?:amp;)*(?:\w{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});"
    r"|\\u(?:[dD][89abAB][0-9a-fA-F]{2}\\u(?=[dD][c-fC-F]))?[0-9a-fA-F]{4}|\\{1,8}[^\w\s]"
)
_ESCAPES = re.compile(_ESCAPE)
_HYPHENS = "‐‑‒–—―−-"
# Subword marks and invisible characters stand where a space was, or was not, meant.
_INVISIBLE = "▁\u00ad\u200b\u200c\u200d\u2060\ufeff"
_SINGLE_QUOTES, _DOUBLE_QUOTES = "‘’‚`", "“”„«»"
_MARKS = re.compile(f"[@{_INVISIBLE}{_SINGLE_QUOTES}{_DOUBLE_QUOTES}{_HYPHENS}]")
_UNITS = re.compile(f"{_ESCAPE}|@-?@|.[ﾞﾟ\u0300-\u036f]*", re.DOTALL)
"""The smallest pieces of a line that can be folded one by one."""
_PIECES = re.compile(r".{1,250}[^\s。、，]{0,300}", re.DOTALL)
LONG_LINE = 400
"""Characters. A longer line is worked on in parts, so that it costs no more than its sentences."""
_MOST_PLACES = 50


class NearMiss(NamedTuple):
    start: int
    end: int
    text: str
    """What the output has, at `start:end`, in place of the term."""
    causes: tuple[str, ...]


def find_near_misses(terms: Sequence[str], line: str, rule: TermRule) -> dict[str, NearMiss]:
    """Where the line nearly has terms that it lacks, each by its first rendering that is near."""
    if not terms:
        return {}
    texts = [text for term in terms for text in renderings(term)]
    nears = _by_typography(texts, line, rule)
    others = [text for text in texts if text not in nears]
    for text, (start, end) in find_inflected(others, line, rule).items():
        nears[text] = NearMiss(start, end, line[start:end], (INFLECTION,))
    if not nears:
        return {}
    return {term: nears[t] for term in terms for t in reversed(renderings(term)) if t in nears}


def _by_typography(terms: Sequence[str], line: str, rule: TermRule) -> dict[str, NearMiss]:
    """The line is folded once, in pieces. Only pieces that hold a term are searched closely."""
    loosest = {term: _fold_unit(term, "") for term in terms}
    if len(line) <= LONG_LINE:
        whole = _fold(line, "")
        nears = (
            (term, _nearest(term, line, (0, len(line)), rule))
            for term, text in loosest.items()
            if text and text in whole
        )
        return {term: near for term, near in nears if near}
    pieces = _PIECES.findall(line)
    folded = _fold("\0".join(pieces), "").split("\0")
    if len(folded) != len(pieces):  # An escape gave a NUL of its own.
        folded = [_fold(piece, "") for piece in pieces]
    found = starts(loosest.values(), "".join(folded))
    edges, ends = [0, *accumulate(map(len, pieces))], list(accumulate(map(len, folded)))
    misses = {}
    for term, text in loosest.items():
        spans = (_unfolded(at, at + len(text), edges, ends) for at in found[text][:_MOST_PLACES])
        for span in dict.fromkeys(spans):
            if near := _nearest(term, line, span, rule):
                misses[term] = near
                break
    return misses


def _unfolded(start: int, end: int, edges: list[int], ends: list[int]) -> Span:
    """The whole pieces under a span of folded text. `ends` are folded, and `edges` as written."""
    return edges[bisect_right(ends, start)], edges[bisect_left(ends, end) + 1]


def _nearest(term: str, line: str, span: Span, rule: TermRule) -> NearMiss | None:
    # A hyphen inside a term may become a space or vanish. One at its edge, a minus say, may not.
    edged = _fold(term, "-").strip("-") != _fold(term, "-")
    has_none = "-" not in _fold(term + line[slice(*span)], "-")
    best = None
    for hyphen in ["-"] if edged or has_none else ["-", " ", ""]:
        near = _search(term, line, span, rule, hyphen)
        if near and (best is None or len(near.causes) < len(best.causes)):
            best = near
        if best and len(best.causes) == 1:
            break
    return best


def _search(term: str, line: str, span: Span, rule: TermRule, hyphen: str) -> NearMiss | None:
    units = _UNITS.findall(line, *span)
    folded = list(map(_fold_unit, units, repeat(hyphen)))
    edges = list(accumulate(map(len, units), initial=span[0]))
    ends = list(accumulate(map(len, folded)))
    wanted = _fold(term, hyphen)
    for at in starts([wanted], "".join(folded))[wanted]:
        start, end = _unfolded(at, at + len(wanted), edges, ends)
        text = line[start:end]
        if _fold(text, hyphen) != wanted:
            continue
        causes = _causes(term, text, rule, hyphen)
        # Without this, “can tell” would nearly be “ant”.
        regrouped = {"spaces", "hyphens"} & set(causes) and len(text) > len(term)
        if causes and (rule.stands_alone(line, start, end) or not (regrouped or rule.whole_words)):
            return NearMiss(start, end, text, causes)
    return None


@lru_cache(maxsize=2**12)
def _causes(term: str, text: str, rule: TermRule, hyphen: str) -> tuple[str, ...]:
    """The differences that cannot be kept if the text is still to fold as the term does."""
    kept: tuple[str, ...] = ()
    for cause in _TYPOGRAPHY:
        trial = (*kept, cause)
        if rule.fold(_fold(text, hyphen, trial)) == rule.fold(_fold(term, hyphen, trial)):
            kept = trial
    return tuple(cause for cause in _TYPOGRAPHY if cause not in kept)


def _fold(text: str, hyphen: str, keep: tuple[str, ...] = ()) -> str:
    """The text without the differences that make a near miss, but for those in `keep`."""
    if "escapes" not in keep and ("&" in text or "\\" in text):
        text = _ESCAPES.sub(_unescape, text)
    if not keep and text.isascii():
        text = text.lower().replace("`", "'").replace("@-@", "-").replace("-", hyphen)
        return "".join(text.replace("@@", "").split())
    if "width" not in keep:
        text = _narrowed(text)
    if "case" not in keep:
        text = text.casefold()
    if len(text) <= LONG_LINE and not _MARKS.search(text):
        return text if "spaces" in keep else "".join(text.split())
    if "quotes" not in keep:
        text = _replaced(_replaced(text, _SINGLE_QUOTES, "'"), _DOUBLE_QUOTES, '"')
    if "hyphens" not in keep:
        text = _replaced(text.replace("@-@", "-"), _HYPHENS, hyphen)
    if "spaces" not in keep:
        text = _replaced("".join(text.replace("@@", "").split()), _INVISIBLE, "")
    return text


_fold_unit = lru_cache(maxsize=2**14)(_fold)


def _narrowed(text: str) -> str:
    """NFKC. A long text has few characters that change, and replacing just those is faster."""
    if len(text) > LONG_LINE and not text.isascii():
        changing = list(filter(_is_changing, set(text)))
        if not any(map(_joins, changing)):
            for character in changing:
                text = text.replace(character, unicodedata.normalize("NFKC", character))
            return text
    return unicodedata.normalize("NFKC", text)


def _joins(character: str) -> bool:
    """Whether it may combine with the one before, as a mark or Hangul's later jamo do."""
    first = unicodedata.normalize("NFKD", character)[0]
    return unicodedata.category(first)[0] == "M" or "\u1160" <= first <= "\u11ff"


_is_changing = Memo[str, bool](
    lambda c: _joins(c) or not unicodedata.is_normalized("NFKC", c)
).__getitem__


def _replaced(text: str, characters: str, by: str) -> str:
    """On a long text, many times faster than a regular expression or `translate`."""
    for character in characters:
        if character in text:
            text = text.replace(character, by)
    return text


def _unescape(match: re.Match[str]) -> str:
    escape = match[0]
    if escape.startswith("&"):
        return html.unescape(re.sub("^&(amp;)+(?=.)", "&", escape))
    if escape[1] == "u":  # JSON escapes an emoji as two halves, and a half alone is no text.
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
    return escape[-1]
