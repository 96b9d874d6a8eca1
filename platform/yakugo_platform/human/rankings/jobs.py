from collections.abc import Collection, Iterator

from yakugo.messages import Progress
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue


def _rankings(ids: Collection[int]) -> Iterator[Subject]:
    found = Evaluation.objects.filter(pk__in=ids).select_related("test_set__track__task")
    for each in found.only("name", "test_set"):
        yield Subject(each.pk, each.name, each.get_absolute_url(), each.task)


@job("rank", Queue.ANALYSIS, describe=_rankings)
def rank_evaluation(evaluation_id: int, progress: Progress) -> None:
    if evaluation := Evaluation.objects.filter(pk=evaluation_id).first():
        update_ranking(evaluation)
