from yakugo_platform.evaluation import correlating
from yakugo_platform.evaluation.models import Evaluation
from yakugo_platform.evaluation.ranking import update_ranking
from yakugo_platform.jobs.kinds import Progress, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions.jobs import analyse_submission
from yakugo_platform.tasks.models import Task


@job("rank", Queue.ANALYSIS)
def rank_evaluation(evaluation_id: int, progress: Progress) -> None:
    if evaluation := Evaluation.objects.filter(pk=evaluation_id).first():
        update_ranking(evaluation)
        refresh_correlations.enqueue(evaluation.task.pk)


@job("correlate", Queue.ANALYSIS)
def refresh_correlations(task_id: int, progress: Progress) -> None:
    correlating.refresh(Task.objects.get(pk=task_id))


def _after_scoring(submission_id: int) -> None:
    rated = Evaluation.objects.filter(test_set__submissions=submission_id, ranked_at__isnull=False)
    if task_id := rated.values_list("test_set__track__task", flat=True).first():
        refresh_correlations.enqueue(task_id)


analyse_submission.followers.append(_after_scoring)
