from collections.abc import Collection, Iterator

from django.urls import reverse

from yakugo.messages import Progress
from yakugo_platform.human.correlations import computing
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions.jobs import analyse_submission
from yakugo_platform.tasks.models import Task


def _tasks(ids: Collection[int]) -> Iterator[Subject]:
    for task in Task.objects.filter(pk__in=ids):
        page = reverse("human:correlations", args=[task.slug])
        yield Subject(task.pk, task.title, page, task, even_if_frozen=True)


@job("correlate", Queue.ANALYSIS, describe=_tasks)
def refresh_correlations(task_id: int, progress: Progress) -> None:
    computing.refresh(Task.objects.get(pk=task_id))


def _after_scoring(submission_id: int) -> None:
    rated = Evaluation.objects.filter(test_set__submissions=submission_id, ranked_at__isnull=False)
    if task_id := rated.values_list("test_set__track__task", flat=True).first():
        refresh_correlations.enqueue(task_id)


def _after_ranking(evaluation_id: int) -> None:
    if evaluation := Evaluation.objects.filter(pk=evaluation_id).first():
        refresh_correlations.enqueue(evaluation.task.pk)


analyse_submission.followers.append(_after_scoring)
rank_evaluation.followers.append(_after_ranking)
