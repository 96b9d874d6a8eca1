"""Computing an evaluation's ranking, in a worker."""

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from yakugo.ratings.methods import Method
from yakugo_platform.annotation.bias import bias_warnings
from yakugo_platform.human.models import Evaluation, SentenceScores
from yakugo_platform.human.rankings import sources
from yakugo_platform.human.rankings.edit_figures import edit_figures, edits_by_system
from yakugo_platform.human.rankings.error_figures import error_figures, marks_by_system, misplaced
from yakugo_platform.human.rankings.placed import needs_test_set
from yakugo_platform.human.rankings.stored import freeze
from yakugo_platform.web.caveats import caveat

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings


def update_ranking(evaluation: Evaluation) -> None:
    from yakugo.ratings.ranking import rank

    # Read before the ratings, so that one saved meanwhile leaves the result marked as old.
    version = sources.version_of(evaluation)
    if sources.is_ranked_at(evaluation, version):
        return
    biases = bias_warnings(evaluation.campaign)
    ratings = sources.ratings_of(evaluation)
    if needs_test_set(evaluation, ratings):
        version = sources.with_test_set(evaluation, version)
    ranking = rank(
        ratings,
        Method(evaluation.method),
        exclude=sources.left_out(evaluation),
        exclude_unreliable=evaluation.excludes_unreliable,
    )
    counted = ratings.take(ratings.counted & ~ratings.annotator.among(ranking.excluded))
    ranking.warnings.extend(misplaced(counted))
    figures, annotators = freeze(ranking)
    figures |= {"name": evaluation.name, "matches": sources.matches_of(evaluation)}
    if biases:  # Unlike the warnings, these are for everyone.
        figures["caveats"] = [caveat(evaluation.name, each) for each in biases]
    figures |= error_figures(evaluation, counted)
    figures |= edit_figures(evaluation, counted)
    sentences = _sentence_scores(evaluation, counted)
    with transaction.atomic():
        unchanged = Evaluation.objects.filter(pk=evaluation.pk, revision=evaluation.revision)
        stored = {"ranking": figures, "annotators": annotators, "ranked_version": version}
        if unchanged.update(**stored, evidence=evaluation.evidence, ranked_at=timezone.now()):
            evaluation.sentence_scores.all().delete()
            SentenceScores.objects.bulk_create(sentences)


def _sentence_scores(evaluation: Evaluation, ratings: "Ratings") -> list[SentenceScores]:
    import numpy as np

    from yakugo.ratings.labels import group, means

    cells, members = group(ratings.system.codes, ratings.segment.codes)
    mean, count = means(cells, ratings.score).round(ratings.scale.score_digits), np.bincount(cells)
    order, found = np.lexsort((-count, ratings.scale.sign * mean)), []
    is_edited = ratings.are_post_edits
    marks = edits_by_system(evaluation, ratings) if is_edited else marks_by_system(ratings)
    for code in np.unique(ratings.system.codes):
        own = order[ratings.system.codes[members[order]] == code]
        columns = (ratings.segment.take(members[own]), mean[own], count[own])
        rows = list(zip(*(column.tolist() for column in columns), strict=True))
        name = ratings.system.names[code]
        found.append(
            SentenceScores(evaluation=evaluation, system=name, rows=rows, marks=marks[name])
        )
    return found
