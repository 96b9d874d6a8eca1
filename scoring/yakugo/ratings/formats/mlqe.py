"""Post-edits in MLQE-PE's layout (Fomicheva et al. 2020): tokenised files, a line a sentence."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from yakugo.formats.files import decode_limited, one_line, split_sentences
from yakugo.formats.spreadsheets import Table
from yakugo.messages import InputError, Message, examples, naming
from yakugo.post_edits.lines import look_unsplit, side_by_side
from yakugo.post_edits.measuring import BAD, OK, PostEdit
from yakugo.ratings.formats.mlqe_files import ENDINGS, Parts
from yakugo.ratings.formats.records import EXTRA, Record, damaged_extra, rows_of
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.model import Rating
from yakugo.ratings.post_edits import UNNAMED_EDITOR, edit_of
from yakugo.ratings.scale import HTER

Lines = dict[str, list[str]]
"""Each part's."""

DECIMALS = 6


def read_sets(sets: Mapping[str, Parts], encoding: str) -> Iterator[tuple[str, Rows]]:
    """The layout names no system, so each set is one. Its segments are its lines, from 1."""
    lines = {name: _lines(parts, encoding) for name, parts in sets.items()}
    sources = {tuple(each["source"]) for each in lines.values() if "source" in each}
    are_parallel = len(sources) < 2 and len({len(each["output"]) for each in lines.values()}) == 1
    for (name, parts), system in zip(sets.items(), _short_names(list(sets)), strict=True):
        prefix = "" if are_parallel else f"{system}:"
        yield parts["edited"].name, _rows(parts, lines[name], system, prefix)


def _short_names(paths: list[str]) -> list[str]:
    """The shortest ends of the paths that tell them apart."""
    split = [PurePosixPath(path).parts or ("MT",) for path in paths]
    for length in range(1, max(map(len, split), default=0)):
        if len(set(names := ["/".join(parts[-length:]) for parts in split])) == len(paths):
            return names
    return ["/".join(parts) for parts in split]


def _lines(parts: Parts, encoding: str) -> Lines:
    if lacking := [part for part in ("output", "edited") if part not in parts]:
        with naming(min(parts.values()).name):
            raise InputError(
                "Post-edits in MLQE-PE's layout also need the file NAME.{ending} beside it, with "
                "the same NAME.",
                ending=ENDINGS[lacking[0]],
            )
    named = []
    for file in parts.values():
        with naming(file.name):
            named.append((file.name, split_sentences(decode_limited(file.data, encoding))))
    lines = dict(zip(parts, side_by_side(named), strict=True))
    if look_unsplit(lines["output"]):
        with naming(parts["output"].name):
            raise InputError(
                "MLQE-PE's layout has spaces between all words, but this text has none. Convert "
                "the files with yakugo hter --out."
            )
    return lines


def _rows(parts: Parts, lines: Lines, system: str, prefix: str) -> Rows:
    with naming(parts["edited"].name):
        edits = [
            PostEdit(a.split(), b.split())
            for a, b in zip(lines["output"], lines["edited"], strict=True)
        ]
    records = [
        {"annotator": UNNAMED_EDITOR, "system": system, "segment": f"{prefix}{index + 1}"}
        | {"text": lines["output"][index], "edited": lines["edited"][index], "tokenizer": "none"}
        | {"score": edit.hter, "source": lines["source"][index] if "source" in lines else ""}
        for index, edit in enumerate(edits)
    ]
    warnings = []
    for part, read in (("hter", _rates), ("tags", _tags)):
        if part in parts:
            with naming(parts[part].name):
                own = dict(read(lines[part], edits))
            for index, fields in own.items():
                records[index] |= fields
            warnings += [_differing(parts[part].name, list(own))] if own else []
    with naming(parts.get(EXTRA, parts["edited"]).name):
        for index, cell in enumerate(lines.get(EXTRA, [])):
            records[index] = _with_extra(records[index], cell, edits[index], index + 1)
        return replace(rows_of(enumerate(records, 1), HTER), warnings=warnings)


def _rates(lines: list[str], edits: list[PostEdit]) -> Iterator[tuple[int, Record]]:
    """Those that are not the HTER of their texts."""
    table = Table.of(((number, [line]) for number, line in enumerate(lines, 1)), 1)
    if (wrong := ~HTER.holds(rates := table.numbers(0))).any():
        raise InputError("Line {line} needs a rate from 0 to 1.", line=table.first_line(wrong))
    for index, (rate, edit) in enumerate(zip(rates.tolist(), edits, strict=True)):
        if (rate := unrounded(rate, edit)) != edit.hter:
            yield index, {"score": rate}


def unrounded(rate: float, edit: PostEdit) -> float:
    """A whole number of edits over the post-edit's words, if a written rate may stand for that."""
    length = max(len(edit.edited_words), 1)
    exact = round(rate * length) / length
    return exact if abs(exact - rate) <= 10**-DECIMALS else rate


def _tags(lines: list[str], edits: list[PostEdit]) -> Iterator[tuple[int, Record]]:
    """Those that are not the tags of their texts. A line may leave the gaps out."""
    for index, (line, edit) in enumerate(zip(lines, edits, strict=True)):
        given, tags = line.upper().split(), edit.all_tags
        if not (set(given) <= {OK, BAD} and len(given) in (len(tags), len(edit.words))):
            raise InputError(
                "Line {line} needs {count} tags, OK or BAD: one for each word of the output, and "
                "one for each gap around them.",
                line=index + 1,
                count=len(tags),
            )
        tags[slice(None) if len(given) == len(tags) else slice(1, None, 2)] = given
        if tags != edit.all_tags:
            yield index, {"tags": " ".join(tags)}


def _differing(file: str, indexes: list[int]) -> Message:
    return Message(
        "Lines of {file} that differ from what the texts give, and are kept as they are: {count} "
        "(lines {lines}).",
        file=file,
        count=len(indexes),
        lines=examples(indexes),
    )


def _with_extra(record: Record, cell: str, edit: PostEdit, line: int) -> Record:
    """It may hold the texts before tokenising, which must still be those of the other files."""
    try:
        whole = record | json.loads(cell)
        text, edited = one_line(whole["text"]), one_line(whole["edited"])
        rating = Rating("", "", "", "", 0, text=text, edited=edited, tokenizer=whole["tokenizer"])
        is_same = edit_of(rating, whole.get("pair")) == edit
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise damaged_extra(line) from error
    if not is_same:
        raise InputError(
            "Line {line} has other texts than the files beside it. If those were changed on "
            "purpose, leave this file out.",
            line=line,
        )
    return whole
