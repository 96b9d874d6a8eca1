"""Reading ratings from any number of files, in any of the three formats."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from yakugo.formats.files import FilePath, read_bytes
from yakugo.languages import language_pair
from yakugo.messages import InputError, Message, naming
from yakugo.ratings.formats import RatingsFile, joined, parse_file
from yakugo.ratings.labels import Labels, first_rows, group
from yakugo.ratings.model import Ratings


def read_ratings(*paths: FilePath, pair: str | None = None, encoding: str = "utf-8") -> Ratings:
    """`parse_ratings`, of files on disk."""
    files = ((str(path), read_bytes(path)) for path in paths)
    return parse_ratings(files, pair=pair, encoding=encoding)


def parse_ratings(
    files: Iterable[tuple[str, bytes]], *, pair: str | None = None, encoding: str = "utf-8"
) -> Ratings:
    """The ratings in some files, each given as its name and its bytes.

    Files of several language pairs are refused, unless `pair` says which to keep. Whatever is
    dropped is counted in the result's `warnings`.
    """
    warnings: list[Message] = []
    parsed: dict[bytes, RatingsFile] = {}
    for name, data in files:
        if data in parsed:
            warnings.append(Message("Skipped {file}, a copy of another file.", file=name))
            continue
        with naming(name):
            parsed[data] = parse_file(data, encoding)
    pair = _chosen_pair([file.pairs for file in parsed.values()], pair, warnings)

    parts = [
        file.ratings.take(file.pairs.among([pair or "", ""]))
        for file in parsed.values()
        if not file.is_appraise
    ]
    if exports := [file for file in parsed.values() if file.is_appraise]:
        parts.append(_final_answers(exports, pair or "", warnings))
    ratings = Ratings.join(parts, pair) if parts else Ratings.of([])
    if unanswered := int(np.isnan(ratings.score).sum()):
        warnings.append(Message("Rows dropped for having no score: {count}.", count=unanswered))
        ratings = ratings.take(~np.isnan(ratings.score))
    ratings = _without_copies(ratings, warnings)
    if not ratings.counted.any():
        raise InputError("There are no ratings of a system's output.")
    return replace(ratings, warnings=warnings)


def _chosen_pair(columns: list[Labels], wanted: str | None, warnings: list[Message]) -> str | None:
    names = {name for column in columns for name in column.present()}
    found = sorted(names - {""})
    if not wanted and len(found) > 1:
        raise InputError(
            "The ratings are of several language pairs, which are never merged. "
            "Choose one of these pairs: {pairs}.",
            pairs=", ".join(found),
        )
    pair = "-".join(language_pair(wanted)) if wanted else next(iter(found), None)
    if pair is None or not found:
        return pair
    if pair not in found and "" not in names:
        raise InputError(
            "There are no ratings for {pair}, only for {pairs}.", pair=pair, pairs=", ".join(found)
        )
    if not wanted and "" in names:
        raise InputError(
            "Some ratings are for {pair}, and others name no language pair. "
            "If those are for {pair} too, choose that pair.",
            pair=pair,
        )
    if others := sum(int((~column.among([pair, ""])).sum()) for column in columns):
        warnings.append(
            Message(
                "Rows dropped for being of another pair than {pair}: {count}.",
                pair=pair,
                count=others,
            )
        )
    return pair


def _final_answers(exports: list[RatingsFile], pair: str, warnings: list[Message]) -> Ratings:
    """Each annotator's latest answer to each sentence, from Appraise's log of every answer."""
    ratings = Ratings.join([file.ratings for file in exports], pair)
    documents = Labels.join([file.documents for file in exports])
    whole = np.concatenate([file.whole_document for file in exports])
    keep = Labels.join([file.pairs for file in exports]).among([pair])
    tutorial = ratings.system.among(s for s in ratings.system.names if "tutorial" in s.lower())
    if count := int((keep & tutorial).sum()):
        warnings.append(Message("Tutorial rows dropped: {count}.", count=count))
    if count := int((keep & ~tutorial & whole).sum()):
        warnings.append(Message("Scores of whole documents dropped: {count}.", count=count))
    keep &= ~tutorial & ~whole
    ratings, documents = ratings.take(keep), documents.take(keep)

    # Some tasks number the sentences afresh in each document.
    sentences = joined(documents, ratings.segment, ":")
    if len(sentences.names) > len(ratings.segment.present()):
        ratings = replace(ratings, segment=sentences)

    labels = (ratings.annotator, ratings.system, ratings.segment, ratings.kind)
    items = group(*(column.codes for column in labels))[0]
    # Reversed, so that the later row wins between equal times.
    latest = first_rows(items[::-1], -ratings.end[::-1])[::-1]
    if count := int((~latest).sum()):
        warnings.append(Message("Answers replaced by a later one: {count}.", count=count))
    return _with_shared_ids(ratings.take(latest))


def _with_shared_ids(ratings: Ratings) -> Ratings:
    """Appraise writes an answer that systems share as several rows with the same times.

    If rows of one moment ever differ in score, the file's times cannot be read in that way.
    """
    times = (np.unique(each, return_inverse=True)[1] for each in (ratings.start, ratings.end))
    labels = (ratings.annotator, ratings.segment, ratings.kind)
    moments, members = group(*(column.codes for column in labels), *times)
    timed = ratings.end > 0
    if (timed & (ratings.score != ratings.score[members][moments])).any():
        return ratings
    shared = timed & (np.bincount(moments)[moments] > 1)
    ids = Labels.of(np.where(shared, moments + 1, 0).tolist(), lambda number: str(number or ""))
    return replace(ratings, id=ids)


def _without_copies(ratings: Ratings, warnings: list[Message]) -> Ratings:
    """Two exports of one campaign overlap; their ids tell which rows are the same."""
    if ratings.once.all():
        return ratings
    rows = group(ratings.answers(), ratings.system.codes)[0]
    keep = first_rows(rows, rows) | ratings.id.among([""])
    if count := int((~keep).sum()):
        warnings.append(Message("Rows dropped for being listed twice: {count}.", count=count))
    return ratings.take(keep)
