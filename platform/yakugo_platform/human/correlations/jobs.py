from collections.abc import Collection, Iterator

from django.db.models import QuerySet
from django.urls import reverse

from yakugo.messages import Progress
from yakugo_platform.human.correlations import by_segment, computing
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions.jobs import add_model_scores, analyse_submission
from yakugo_platform.tasks.models import Task


def _tasks(ids: Collection[int]) -> Iterator[Subject]:
    for task in Task.objects.filter(pk__in=ids):
        page = reverse("human:correlations", args=[task.slug])
        yield Subject(task.pk, task.title, page, task, even_if_frozen=True)


@job("correlate", Queue.ANALYSIS, describe=_tasks)
def refresh_correlations(task_id: int, progress: Progress) -> None:
    computing.refresh(Task.objects.get(pk=task_id))


def _rankings(ids: Collection[int]) -> Iterator[Subject]:
    for each in Evaluation.objects.filter(pk__in=ids).only("name", "test_set"):
        page = reverse("human:correlations", args=[each.task.slug])
        yield Subject(each.pk, each.name, f"{page}?ranking={each.pk}", each.task, True)


@job("correlate segments", Queue.ANALYSIS, describe=_rankings)
def correlate_segments(evaluation_id: int, progress: Progress) -> None:
    if evaluation := Evaluation.objects.filter(pk=evaluation_id).first():
        by_segment.compute(evaluation)


def _follow(evaluations: QuerySet[Evaluation]) -> None:
    for pk, task_id in evaluations.values_list("pk", "test_set__track__task"):
        refresh_correlations.enqueue(task_id)
        correlate_segments.enqueue(pk)


def _after_scoring(submission_id: int) -> None:
    _follow(Evaluation.objects.filter(test_set__submissions=submission_id, ranked_at__isnull=False))


def _after_ranking(evaluation_id: int) -> None:
    _follow(Evaluation.objects.filter(pk=evaluation_id))


analyse_submission.followers.append(_after_scoring)
add_model_scores.followers.append(_after_scoring)
rank_evaluation.followers.append(_after_ranking)
