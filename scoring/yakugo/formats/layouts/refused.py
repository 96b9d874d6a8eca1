"""Structure that Yakugo does not read. It is refused by name, since as text it would be scored."""

import csv
import re
from collections.abc import Sequence

from yakugo.formats.contents import Contents, Wanted
from yakugo.formats.files import first_lines
from yakugo.formats.json_lines import by_language
from yakugo.messages import InputError

_SAMPLE_LINES = 100
_PROLOGUE = r"(?:<[?!][^<>]*+>\s*+)*"
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_STARTS = {
    "XLIFF": rf"{_PROLOGUE}<xliff\b",
    "TMX": rf"{_PROLOGUE}<tmx\b",
    "HTML": rf"(?i:<!DOCTYPE html|{_PROLOGUE}<(?:html|head|body|table)[\s>])",
    "XML": r"<\?xml\s|<!DOCTYPE\s",
    "JSON": rf"[\[{{][ \t\r]*\n|\[[\[{{\s]*+{_STRING}\s*(?:[,:]|\][\s\]]*\Z)",
    "gettext PO": r'(?:#[^\n]*+\n\s*+)*msg(?:id|ctxt) "',
    "WebVTT": r"WEBVTT\b",
    "SubRip": r"\d+\s*\n[\d:,]+ --> ",
    "Markdown": r"\|[^\n]*\n\|[-:| ]+\r?\n",
    "Git LFS pointer": r"version https://git-lfs",
}
_ROOT = re.compile(r"<([\w:.-]++)[^<>]*+>\s*+<")
_LOG = re.compile(r"[STHDP]-\d+\t")
_N_BEST = re.compile(r"\d+ \|\|\| .* \|\|\| +-?\d+\.\d+\s*$")
_PYTHON_VALUE = re.compile(rf"\[?\{{'[^'\n]*+': .*\}}\]?\s*$|\[{_STRING}(?:, {_STRING})*+\]\s*$")
_HEADING = re.compile(r"[\w .:-]{0,30}")
_KNOWN_HEADING = re.compile(
    r"(?i:(?:.*[_.-])?(?:id|index|line|source|src|target|tgt|trg|ref|reference|hyp|hypothesis|mt"
    r"|output|prediction|translation|text|sentence|segment|term|0|原文|訳文|翻訳)s?(?:[_.-].*)?)"
)


def recognises(text: str) -> bool:
    return _refusal(text) is not None


def parse(text: str, wanted: Wanted) -> Contents:
    raise _refusal(text) or AssertionError("Only a recognised text is parsed.")


def _refusal(text: str) -> InputError | None:
    lines = [line[:20_000] for line in first_lines(text, _SAMPLE_LINES)]
    if kind := _kind(text.strip(), lines):
        return InputError(
            "It is in {kind} format, which is not read here. "
            "Save the text alone, with each sentence or term on a line of its own.",
            kind=kind,
        )
    if sum(bool(_LOG.match(line)) for line in lines) > len(lines) / 4:
        return InputError(
            "It is a log of fairseq. Keep only the translations, in the order of their numbers: "
            "{command}",
            command="grep ^D- LOG | sort -V | cut -f3",
        )
    return None


def _kind(text: str, lines: Sequence[str]) -> str | None:
    if kind := next((kind for kind, start in _STARTS.items() if re.match(start, text)), None):
        return kind
    # Unlike sentences that each have tags, a document opens its root once and closes it last.
    root = _ROOT.match(text)
    if root and text.endswith(f"</{root[1]}>") and text.count(f"</{root[1]}>") == 1:
        return "XML"
    if 2 * sum(bool(_N_BEST.match(line)) for line in lines) > len(lines):
        return "n-best list"
    if 2 * sum(bool(_PYTHON_VALUE.match(line)) for line in lines) > len(lines):
        return "Python"
    return "CSV" if any(_has_header(lines, separator) for separator in ",;") else None


def _has_header(lines: Sequence[str], separator: str) -> bool:
    if len(lines) < 2 or separator not in lines[0]:
        return False
    cleaned = [line.replace("\r", " ").strip() for line in lines]
    header, *rows = (next(csv.reader([line], delimiter=separator)) for line in cleaned)
    names = [cell.strip() for cell in header]
    if len(names) < 2 or not all(map(_HEADING.fullmatch, names)):
        return False
    is_named = any(all(map(_KNOWN_HEADING.fullmatch, name.split())) for name in names if name)
    are_languages = len(by_language(dict.fromkeys(names))) > 1
    fitting = sum(len(row) >= len(names) for row in rows)
    return (is_named or are_languages) and fitting > 0.8 * len(rows)
