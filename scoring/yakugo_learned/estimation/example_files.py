"""Examples from files: a table of texts and scores, or any ratings that `yakugo rank` reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isnan
from typing import NamedTuple

from yakugo.formats.files import File, FilePath, one_line, read_bytes
from yakugo.formats.spreadsheets import Sheet
from yakugo.languages import language_pair
from yakugo.messages import InputError, Message, naming
from yakugo.post_edits.changes import word_places
from yakugo.post_edits.measuring import BAD, OK
from yakugo.ratings.formats.mlqe_files import files_at, gathered
from yakugo.ratings.formats.rows import named_columns
from yakugo.ratings.model import Ratings
from yakugo.ratings.offsets import with_texts
from yakugo.ratings.placing import gather, place
from yakugo.ratings.reading import parse_ratings
from yakugo.ratings.scale import HTER, Scale
from yakugo.ratings.spellings import spellings
from yakugo_learned.estimation.examples import Example, Place, examples_of
from yakugo_learned.estimation.texts import read_texts

_HEADINGS = {
    "source": ("source", "src", "original"),
    "output": ("output", "mt", "translation", "hypothesis"),
    "score": ("score", "zmean"),
    "hter": ("hter",),
    "tokens": ("tokens",),
    "tags": ("tags",),
}


class Read(NamedTuple):
    examples: list[Example]
    warnings: list[Message]


def read_examples(
    *paths: FilePath,
    pair: str,
    source: FilePath | None = None,
    outputs: Sequence[FilePath] = (),
    documents: FilePath | None = None,
    encoding: str = "utf-8",
) -> Read:
    """Ratings that lack their texts get them from `source` and `outputs`, named as the systems are.

    `documents` helps to tell which line a rated segment is.
    """
    pair = "-".join(language_pair(pair))
    examples: list[Example] = []
    warnings: list[Message] = []
    sets, loose = gathered(file for path in paths for file in files_at(path))
    by_scale: dict[Scale, list[File]] = defaultdict(list)
    for parts in sets.values():
        by_scale[HTER] += parts.values()
    for file in loose:
        with naming(file.name):
            rows = _table(Sheet(file.data, encoding), pair)
        if rows is None:
            by_scale[parse_ratings([file], pair=pair, encoding=encoding).scale].append(file)
        examples += rows or []
    for alike in by_scale.values():  # Together, since an annotator may be in several files.
        ratings = replace(parse_ratings(alike, pair=pair, encoding=encoding), pair=pair)
        if source and outputs:
            ratings = _with_texts(ratings, source, outputs, documents, encoding)
        warnings += [*ratings.warnings, *_lacking_texts(ratings)]
        examples += examples_of(ratings)
    return Read(examples, warnings)


def _lacking_texts(ratings: Ratings) -> list[Message]:
    answers = ratings.take(ratings.counted & ratings.once)
    lacking = answers.source.among([""]) | answers.text.among([""])
    if lacking.all():
        raise InputError(
            "These ratings lack their texts. Give the source and the systems' outputs too, in "
            "files that are named as the systems are."
        )
    dropped = Message("Ratings dropped for lacking their texts: {count}.", count=int(lacking.sum()))
    return [dropped] if lacking.any() else []


def _table(sheet: Sheet, pair: str) -> list[Example] | None:
    """A row for each translation, with its source. None if the file is something else."""
    header = sheet.find(lambda cells: {"source", "output"} <= set(named_columns(cells, _HEADINGS)))
    if header is None:
        return None
    columns, table = named_columns(header.cells, _HEADINGS), sheet.table_under(header)
    if not {"score", "hter", "tags"} & set(columns):
        raise InputError("The table needs a column “score”, “hter” or “tags”.")
    cells = {
        name: [""] * len(table.lines) if name not in columns else table.column(columns[name])
        for name in _HEADINGS
    }
    scores, rates = (
        table.numbers(columns[name]).tolist()
        if name in columns
        else [float("nan")] * len(table.lines)
        for name in ("score", "hter")
    )

    def examples(row: int) -> Iterator[Example]:
        texts = one_line(cells["source"][row]), one_line(cells["output"][row]), pair
        spans = _tagged(texts[1], cells["tokens"][row], cells["tags"][row], int(table.lines[row]))
        if not isnan(scores[row]):
            yield Example(*texts, scores[row])
        if spans is not None or not isnan(rates[row]):
            yield Example(*texts, None if isnan(rates[row]) else -rates[row], spans, HTER.name)

    return [example for row in range(len(table.lines)) for example in examples(row)]


def _tagged(output: str, tokens: str, tags: str, line: int) -> list[Place] | None:
    """Without `tokens`, the tags are those of the words between the output's spaces."""
    words, given = (tokens or output).split(), tags.upper().split()
    if not given:
        return None
    if len(given) != len(words) or not set(given) <= {OK, BAD}:
        raise InputError(
            "Line {line} needs {count} tags, OK or BAD: one for each of its tokens.",
            line=line,
            count=len(words),
        )
    return [span for span, tag in zip(word_places(output, words), given, strict=True) if tag == BAD]


def _with_texts(
    ratings: Ratings,
    source: FilePath,
    outputs: Sequence[FilePath],
    documents: FilePath | None,
    encoding: str,
) -> Ratings:
    assert ratings.pair
    texts = read_texts(outputs, source, ratings.pair, documents, encoding, encoding)
    versions = {name: output.lines for name, output in texts.outputs.items()}
    segments = ratings.segment.take(ratings.counted).present()
    evidence = gather(segments, ratings.clues, [texts.sources, *versions.values()])
    names = texts.documents and [name for _, name in texts.documents]
    if not (lines := place(evidence, len(texts.sources), names)):
        raise InputError(
            "The ratings do not settle which line of the source each segment is. Check that it is "
            "their source, and give its list of documents too."
        )
    # Appraise counts its spans in the characters that it was given, before any cleaning.
    written = {clean: own for path in outputs for clean, own in spellings(read_bytes(path)).items()}

    def line_of(text: Sequence[str], segment: str) -> str:
        return text[lines[segment] - 1] if text and segment in lines else ""

    def text_of(system: str, segment: str) -> str:
        line = line_of(versions.get(system, []), segment)
        return written.get(line, line)

    return with_texts(ratings, text_of, lambda segment: line_of(texts.sources, segment))
