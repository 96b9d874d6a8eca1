"""The human ranking of systems."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from yakugo.formats.contents import Document
from yakugo.formats.documents import read_documents
from yakugo.formats.files import FilePath
from yakugo.messages import InputError, Message
from yakugo.ratings.agreement import agreement
from yakugo.ratings.documents import with_documents
from yakugo.ratings.given import as_ratings
from yakugo.ratings.labels import Floats, deviations, means
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.reliability import Reliability, Verdict, reliability
from yakugo.ratings.results import Ranking
from yakugo.ratings.standings import standings

if TYPE_CHECKING:
    from yakugo.ratings.given import Given


def usual_method(ratings: Ratings) -> Method:
    if ratings.are_post_edits:
        return Method.mean
    return Method.wmt24 if ratings.has("spans") else Method.appraise


def rank(
    ratings: "Given",
    method: Method | str | None = None,
    *,
    documents: FilePath | Sequence[Document] | None = None,
    exclude: Iterable[str] = (),
    exclude_unreliable: bool = False,
) -> Ranking:
    """Rank the systems. No ratings give an empty ranking.

    The method is by default `mean` for post-edits, `wmt24` for error spans, and else `appraise`.
    `documents`, a list of them or its file, gives wmt24 each segment's domain.
    Every annotator's reliability is reported, but only those named in `exclude` are left out and,
    with `exclude_unreliable`, those who fail its test.
    """
    if method not in [*Method, None]:
        raise InputError(
            "There is no method “{name}”. Use appraise, wmt21, wmt24 or mean.", name=str(method)
        )
    ratings = as_ratings(ratings)
    method = Method(method or usual_method(ratings))
    if documents is not None:
        if method is not Method.wmt24:
            raise InputError(
                "Only the method wmt24 ranks by domain. Choose it, or give no documents."
            )
        listed = read_documents(documents) if isinstance(documents, str | PathLike) else documents
        ratings = with_documents(ratings, listed)
    annotators = reliability(ratings)
    unwanted = {exclude} if isinstance(exclude, str) else set(exclude)
    warnings = list(ratings.warnings)
    untested = _untested(ratings, annotators)
    excluded = [
        each.name
        for each in annotators
        if each.name in unwanted or (exclude_unreliable and each.verdict is Verdict.unreliable)
    ]
    if excluded:
        ratings = ratings.take(~ratings.annotator.among(excluded))

    z = standardise(ratings, method)
    flat = sorted(ratings.annotator.take(ratings.counted & np.isnan(z)).present())
    if flat and not method.is_raw:
        warnings.append(
            Message(
                "These annotators' scores never vary, so they count in the plain mean alone: "
                "{names}.",
                names=", ".join(flat),
            )
        )
    systems, pairs = standings(ratings, z, method, warnings)
    concord = agreement(ratings, z)
    return Ranking(
        method,
        ratings.pair,
        systems,
        pairs,
        concord,
        annotators,
        excluded,
        warnings + untested,
        ratings.scale,
    )


def _untested(ratings: Ratings, annotators: list[Reliability]) -> list[Message]:
    copies = int((ratings.once & ratings.kind.among([Kind.degraded])).sum())
    if not (unpaired := copies - sum(annotator.pairs for annotator in annotators)):
        return []
    return [
        Message(
            "Degraded copies that test nobody, because their annotator rated no output of the same "
            "system and segment: {count} of {all}.",
            count=unpaired,
            all=copies,
        )
    ]


def standardise(ratings: Ratings, method: Method = Method.appraise) -> Floats:
    """Each row's z-score among its annotator's answers, or NaN if those never vary."""
    basis = ratings.once if method is Method.wmt21 else ratings.once & ratings.counted
    annotators, size = ratings.annotator.codes, len(ratings.annotator.names)
    mean = means(annotators[basis], ratings.score[basis], size)
    deviation = deviations(annotators[basis], ratings.score[basis], size)
    # Rounding leaves a constant score such as 70.1 a deviation just above zero.
    deviation[deviation < 1e-9] = np.nan
    return (ratings.score - mean[annotators]) / deviation[annotators]
