"""Putting a ranking before everyone, and on the leaderboard.

What is published is a copy, so later ratings change nothing public until it is published again.
"""

from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.human.rankings.sources import is_current
from yakugo_platform.human.rankings.stored import digest, human_score
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet


def state_of(evaluation: Evaluation) -> str:
    """Stands for what a page shows: the ranking, and which one is published for its test set."""
    published = evaluation.test_set.evaluations.filter(published_at__isnull=False)
    return digest([evaluation.ranking, list(published.values_list("pk", "published_at"))])


def require_publishable(evaluation: Evaluation) -> None:
    if evaluation.is_simulated:
        raise InputError("Simulated ratings cannot be published.")
    if not is_current(evaluation):
        raise InputError(
            "The ranking does not hold the latest ratings yet. Look it over and publish it when it"
            " does. If ratings keep arriving, close the campaign first."
        )
    if not evaluation.ranking["systems"]:
        raise InputError("There are no ratings to publish yet.")


@organiser_action
def publish(viewer: Viewer, evaluation: Evaluation, shown: str | None = None) -> None:
    """It takes the place of any ranking that was published for the same test set.

    `shown` is the `state_of` the page that asks.
    """
    _catch_up(evaluation, shown)
    require_publishable(evaluation)
    _clear(evaluation.test_set)
    evaluation.published, evaluation.published_at = evaluation.ranking, timezone.now()
    evaluation.save(update_fields=["published", "published_at"])
    for system in evaluation.ranking["systems"]:
        if isinstance(entry_id := evaluation.ranking["matches"].get(system["name"]), int):
            scores = {"human": human_score(evaluation.ranking, system), "human_z": system["z"]}
            if evaluation.ranking["scale"]["lower_is_better"]:
                scores["human_lower_is_better"] = True
                scores["human_scale"] = evaluation.ranking["scale"]["name"]
            scores["human_seconds"] = system.get("seconds")
            scores["human_caveats"] = evaluation.ranking.get("caveats")
            known = {key: score for key, score in scores.items() if score is not None}
            evaluation.test_set.submissions.filter(pk=entry_id).update(human_scores=known)
    _done(
        viewer, evaluation, Message("Published the human ranking “{name}”.", name=evaluation.name)
    )


@organiser_action
def unpublish(viewer: Viewer, evaluation: Evaluation, shown: str | None = None) -> None:
    _catch_up(evaluation, shown)
    if evaluation.published_at:
        _clear(evaluation.test_set)
        _done(
            viewer,
            evaluation,
            Message("Unpublished the human ranking “{name}”.", name=evaluation.name),
        )


def _catch_up(evaluation: Evaluation, shown: str | None) -> None:
    evaluation.refresh_from_db(fields=["revision", "ranking", "ranked_version", "published_at"])
    if shown is not None and shown != state_of(evaluation):
        raise InputError(
            "Nothing was done, because the ranking, or what is published, changed after you opened"
            " the page. Look it over, and try again."
        )


def _clear(test_set: TestSet) -> None:
    test_set.evaluations.update(published=None, published_at=None)
    test_set.submissions.filter(human_scores__isnull=False).update(human_scores=None)


def _done(viewer: Viewer, evaluation: Evaluation, message: Message) -> None:
    record(viewer.task, viewer.account, message)
    rank_evaluation.enqueue(evaluation.pk)  # The correlations follow this job.
