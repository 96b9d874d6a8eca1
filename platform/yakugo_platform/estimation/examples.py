"""What a task's human evaluations can teach the estimator."""

from dataclasses import replace
from random import Random

from yakugo_learned.estimation.examples import Example, examples_of
from yakugo_platform.estimation.models import Training
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.human.rankings.exports import counted_ratings
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.placed import with_rated_texts
from yakugo_platform.human.rankings.sources import matches_of
from yakugo_platform.human.rankings.visible import evaluations_of


def examples_for(training: Training) -> list[Example]:
    """A random sample if there are more than it asks for, and the same one each time."""
    chosen = evaluations_of(training.task).filter(pk__in=dict(training.evaluations))
    found = [example for evaluation in chosen for example in _examples(evaluation)]
    return found if len(found) <= training.most else Random(0).sample(found, training.most)


def _examples(evaluation: Evaluation) -> list[Example]:
    update_ranking(evaluation)  # It tells which of the imported annotators count.
    evaluation.refresh_from_db(fields=["annotators"])
    ratings = replace(counted_ratings(evaluation), pair=evaluation.test_set.track.pair)
    ratings = with_rated_texts(
        evaluation, ratings, segment_lines(evaluation), matches_of(evaluation)
    )
    return examples_of(ratings, kind=f"{evaluation.name} #{evaluation.pk}")
