"""Documents of numbered segments, as WMT's XML, SGML and JSON Lines have them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yakugo.formats.contents import Contents, Role
from yakugo.formats.files import one_line
from yakugo.limits import check_reference_count
from yakugo.messages import InputError

Segments = dict[str, str]
"""Texts by their ids."""


class Segmented(NamedTuple):
    domain: str
    name: str
    source: Segments | None
    translations: dict[str, Segments]
    """By translator, or by system."""

    @property
    def ids(self) -> list[str]:
        return list(self.source or max(self.translations.values(), key=len, default={}))


def joined(documents: Iterable[Segmented], role: Role) -> Contents:
    """Where a translator skipped a segment, that reference has an empty line."""
    documents = [document for document in documents if document.ids]
    authors = dict.fromkeys(author for document in documents for author in document.translations)
    if role == "output":
        for document in documents:
            for system in authors:
                _check_whole(document, system)
    else:
        check_reference_count(len(authors))
    places = [(document, number) for document in documents for number in document.ids]
    has_sources = all(document.source for document in documents)
    has_names = all(document.name for document in documents)
    return Contents(
        {a: [d.translations.get(a, {}).get(n, "") for d, n in places] for a in authors},
        [(d.source or {})[n] for d, n in places] if has_sources else None,
        [[d.domain, d.name] for d, _ in places] if has_names else None,
    )


def check_distinct(names: Sequence[str], document: str) -> None:
    if len(set(names)) < len(names):
        raise given_twice(document)


def given_twice(document: str) -> InputError:
    return InputError(
        "Document “{document}” gives a segment or a translation twice.", document=document[:80]
    )


def label(text: str) -> str:
    """A domain or a document's id, as a document list can hold it."""
    return " ".join(one_line(text).split())


def _check_whole(document: Segmented, system: str) -> None:
    if odd := document.translations.get(system, {}).keys() ^ set(document.ids):
        raise InputError(
            "In document “{document}”, the source and the system “{system}” differ at segment "
            "{segment}: only one of them has it.",
            document=document.name[:80],
            system=system[:80],
            segment=min(odd)[:20],
        )
