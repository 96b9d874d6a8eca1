"""Examples from files: a table of texts and scores, or any ratings that `yakugo rank` reads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from yakugo.formats.files import File, FilePath, read_bytes
from yakugo.formats.spreadsheets import Sheet
from yakugo.languages import language_pair
from yakugo.messages import InputError, Message, naming
from yakugo.ratings.formats.mlqe_files import files_at, gathered
from yakugo.ratings.model import Ratings
from yakugo.ratings.offsets import with_texts
from yakugo.ratings.placing import gather, place
from yakugo.ratings.reading import parse_ratings
from yakugo.ratings.scale import HTER, Scale
from yakugo.ratings.spellings import spellings
from yakugo_learned.estimation.example_tables import find_header, read_table
from yakugo_learned.estimation.examples import Example, examples_of
from yakugo_learned.estimation.texts import read_texts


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
            if header := find_header(sheet := Sheet(file.data, encoding)):
                examples += read_table(sheet, header, pair, warnings)
            else:
                by_scale[parse_ratings([file], pair=pair, encoding=encoding).scale].append(file)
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
    names = [name for _, name in texts.documents] if texts.documents else None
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
