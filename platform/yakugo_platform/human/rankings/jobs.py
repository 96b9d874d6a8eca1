from yakugo.messages import Progress
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.jobs.kinds import job
from yakugo_platform.jobs.models import Queue


@job("rank", Queue.ANALYSIS)
def rank_evaluation(evaluation_id: int, progress: Progress) -> None:
    if evaluation := Evaluation.objects.filter(pk=evaluation_id).first():
        update_ranking(evaluation)
