"""Which rows of Appraise's document tasks are of the same sentence.

Each campaign's own script names the documents and numbers the items, so the rows must tell how.
"""

import re
from collections import defaultdict

import numpy as np

from yakugo.messages import Message
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.labels import Codes, Labels, group, joined
from yakugo.ratings.model import Kind

_FILLER = re.compile(r"#(incomplete|dup|duplicate)\d*(#|$)")
_CONTROL = re.compile(r"bad\d*")


def is_filler(document: str) -> bool:
    """Such a document only fills a batch up to its hundred items."""
    return bool(_FILLER.search(document))


def matched_sentences(rows: Rows, warnings: list[Message]) -> Rows:
    """With one name for a document, and for a sentence, whatever system or control it is of."""
    ratings = rows.ratings
    labels = (ratings.annotator, ratings.system, ratings.kind, rows.document)
    rows = rows.having(document=_plain_documents(rows))
    items = ratings.segment
    if rows.repeats_segments and all(re.fullmatch(r"[0-9]{1,9}", n) for n in items.present()):
        showings, members = group(*(column.codes for column in labels))
        numbers = np.array(items.tolist(), np.intp)
        starts = numbers[members]
        np.minimum.at(starts, showings, numbers)
        if _are_places_in_batches(rows, members, starts):
            warnings.append(
                Message(
                    "The item numbers are places in each annotator's batch, so sentences were "
                    "matched by their order within each document."
                )
            )
            places = Labels.of((numbers - starts[showings]).tolist())
            return rows.having(segment=joined(rows.document, places, ":"))
    return rows.named_by_document()


def _plain_documents(rows: Rows) -> Labels:
    """Without the endings that mark a degraded copy, or that are one system's on all its rows."""
    members = group(rows.document.codes, rows.ratings.system.codes)[1]
    documents, systems = rows.document.take(members), rows.ratings.system.codes[members]
    of_ending: dict[str, set[tuple[str, int]]] = defaultdict(set)
    of_system: dict[int, set[tuple[str, int]]] = defaultdict(set)
    for document, system in zip(documents.tolist(), systems.tolist(), strict=True):
        of_system[system].add((document, system))
        for ending in document.split("#")[1:]:
            of_ending[ending].add((document, system))
    marks = {
        ending
        for ending, copies in of_ending.items()
        if _CONTROL.fullmatch(ending) or copies == of_system[min(copies)[1]]
    }

    def plain(document: str) -> str:
        name, *endings = document.split("#")
        return "#".join([name, *(ending for ending in endings if ending not in marks)])

    return rows.document.renamed(plain)


def _are_places_in_batches(rows: Rows, showings: Codes, starts: Codes) -> bool:
    """Whether a document starts at another number each time that it is shown, as a rule.

    `showings` holds a row of each time, and `starts` its first number.
    """
    documents = rows.document.codes[showings]
    alike = group(documents, starts)[0]
    is_alone = np.bincount(alike)[alike] == 1
    is_shown_again = np.bincount(documents)[documents] > 1
    is_control = rows.ratings.kind.among([Kind.degraded])[showings]
    return any(
        2 * is_alone[some].sum() > some.sum()
        for some in (is_shown_again, is_shown_again & is_control)
    )
