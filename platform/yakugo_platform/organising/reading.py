"""A track's data from its files, whether they come from a form or from a task folder."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from yakugo.formats.contents import CONDITIONS, PROPER
from yakugo.formats.files import File
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError
from yakugo_platform.tasks.models import Track


class DataFiles(NamedTuple):
    source: File | None = None
    references: Sequence[File] = ()
    terms: File | None = None
    documents: File | None = None
    glossary: File | None = None
    given: File | None = None
    encoding: str = "utf-8"


def read_data(track: Track, files: DataFiles, length: int = 0, checked: bool = True) -> Sentences:
    if files.given and not track.gives_other_terms:
        raise InputError(
            "The track {track} gives teams no other terms than it scores. Change its condition, or"
            " leave out {file}.",
            track=track.slug,
            file=files.given.name,
        )
    read = read_test_set(
        files.source,
        files.references,
        files.terms,
        *track.languages,
        files.encoding,
        documents=files.documents,
        glossary=files.glossary,
        condition=track.condition if track.condition in CONDITIONS else PROPER,
        given=files.given,
        rule=track.rule,
        length=length,
        checked=checked,
    )
    # A plain list of terms reads the same in every condition.
    return replace(read, given=None) if gives_scored_terms(read) and not files.given else read


def require_other_terms(track: Track, sentences: Sentences) -> None:
    given = sentences.given
    if not track.gives_other_terms:
        return
    if not (given and (given["glossary"] or any(given["terms"]))):
        raise InputError(
            "The track {track} gives teams other terms than it scores, but these files have none."
            " Add a file of the given terms.",
            track=track.slug,
        )
    if gives_scored_terms(sentences):
        raise InputError(
            "The given terms of {track} are its scored terms, which it should withhold.",
            track=track.slug,
        )


def gives_scored_terms(sentences: Sentences) -> bool:
    if not (given := sentences.given):
        return False
    if sentences.glossary and given["glossary"] == sentences.glossary:
        return True
    is_same = list(map(set, given["terms"])) == list(map(set, sentences.terms))
    return is_same and any(sentences.terms)
