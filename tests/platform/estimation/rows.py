"""One of each of the estimator's rows, made up, for tests that run no model."""

from datetime import timedelta

from django.utils import timezone

from tests.platform.world import change
from yakugo.messages import Message
from yakugo_platform.doubts.estimating import QUEUE
from yakugo_platform.doubts.models import Guess, Offer
from yakugo_platform.estimation.jobs import order_campaign
from yakugo_platform.estimation.models import Opening
from yakugo_platform.jobs.models import Worker

FIGURES = {"before": 0.2, "after": 0.3, "low": 0.05, "high": 0.15, "count": 900, "adopted": True}


def new_worker():
    beat = timezone.now() + timedelta(days=1)
    return Worker.objects.create(name="estimating", queue=QUEUE, has_torch=True, heartbeat_at=beat)


def estimator_rows(organiser, team, test_set):
    new_worker()
    Offer.objects.create(task=team.task)
    sentence = {"line": 1, "source": "川", "output": "A guessmark flows.", "spans": [[2, 11]]}
    opening = Opening.objects.create(
        test_set=test_set, name="Worst first", choices={}, requested_by=organiser
    )
    reason = Message("The test set was changed meanwhile. Try again.").to_json()
    job = order_campaign.enqueue(opening.pk)
    change(job, status="failed", reason=reason, finished_at=timezone.now())
    return {
        "guess": Guess.objects.create(
            test_set=test_set, team=team, file_name="output.txt", sentences=[sentence]
        ),
        "head": team.task.trainings.create(
            pair=test_set.track.pair,
            evaluations=[[0, "Ratings"]],
            most=1000,
            report={"sentences": FIGURES, "words": FIGURES | {"adopted": False}},
            head=b"PK",
        ),
        "opening": opening,
    }
