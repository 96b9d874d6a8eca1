"""Giving ratings the documents and domains of their test set."""

from collections.abc import Sequence
from dataclasses import replace

from yakugo.formats.contents import Document
from yakugo.messages import InputError
from yakugo.ratings.labels import Labels, group
from yakugo.ratings.model import Ratings
from yakugo.ratings.placing import Lines, gather, place


def with_documents(
    ratings: Ratings, documents: Sequence[Document], lines: Lines | None = None
) -> Ratings:
    """`documents` has each line's domain and document, as `read_documents` gives them.

    A rating's domain is that of its line or, where `lines` do not tell, of the document it names.
    """
    if lines is None:
        evidence = gather(ratings.segment.take(ratings.counted).present(), ratings.clues, ())
        lines = place(evidence, len(documents), [name for _, name in documents])
    named = {document[1]: document for document in documents}
    cells, members = group(ratings.segment.codes, ratings.document.codes)
    some = ratings.take(members)
    counted = set(ratings.segment.take(ratings.counted).present())
    found = []
    for segment, name in zip(some.segment.tolist(), some.document.tolist(), strict=True):
        listed = documents[lines[segment] - 1] if segment in lines else named.get(name)
        if listed is None and segment in counted:
            raise InputError(
                "The ratings do not settle which line of the list of documents their segment "
                "“{segment}” is. Check that it is their test set's list, or give them a column "
                "“document”.",
                segment=segment[:80],
            )
        domain, document = listed or ("", "")
        found.append((domain, name or document))
    domain_of, document_of = (Labels.of([each[side] for each in found]) for side in (0, 1))
    return replace(ratings, domain=domain_of.take(cells), document=document_of.take(cells))
