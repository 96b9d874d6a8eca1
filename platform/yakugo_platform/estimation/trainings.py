"""Training the estimator on a task, and choosing its head. No result depends on either."""

from collections import defaultdict
from collections.abc import Iterable

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.doubts.estimating import require_worker
from yakugo_platform.estimation.jobs import train_estimator
from yakugo_platform.estimation.models import Training
from yakugo_platform.human.models import Evaluation
from yakugo_platform.jobs.models import Job
from yakugo_platform.tasks.changes import record


def start_training(viewer: Viewer, evaluations: Iterable[Evaluation], most: int) -> None:
    """One head for each language pair of the evaluations."""
    by_pair = defaultdict(list)
    for evaluation in evaluations:
        by_pair[evaluation.test_set.track.pair].append([evaluation.pk, evaluation.name])
    with viewer.organising(even_if_frozen=True):
        require_worker()
        active = Job.objects.filter(kind=train_estimator.name, status__in=Job.ACTIVE)
        for pair, chosen in by_pair.items():
            if viewer.task.trainings.filter(pair=pair, pk__in=active.values("subject_id")).exists():
                raise InputError("A head for {pair} is being trained already.", pair=pair)
            training = viewer.task.trainings.create(pair=pair, evaluations=chosen, most=most)
            train_estimator.enqueue(training.pk)
            _log(viewer, Message("Started to train the head {head}.", head=str(training)))


def use_head(viewer: Viewer, training: Training) -> Message:
    with viewer.organising(even_if_frozen=True):
        of_pair = viewer.task.trainings.filter(pair=training.pair)
        of_pair.update(is_used=False)
        if not of_pair.filter(pk=training.pk, report__isnull=False).update(is_used=True):
            raise InputError("That head has not been trained.")
        return _log(viewer, Message("Chose the head {head} for campaigns.", head=str(training)))


def use_shipped(viewer: Viewer, training: Training) -> Message:
    with viewer.organising(even_if_frozen=True):
        if not Training.objects.filter(pk=training.pk, is_used=True).update(is_used=False):
            raise InputError("That head is no longer in use, so nothing was changed.")
        return _log(
            viewer, Message("Went back to the shipped head for {pair}.", pair=training.pair)
        )


def delete_training(viewer: Viewer, training: Training) -> Message:
    """It stops one that is not done."""
    with viewer.organising(even_if_frozen=True):
        if not Training.objects.filter(pk=training.pk, is_used=False).delete()[0]:
            raise InputError("That head is in use. Go back to the shipped one first.")
        train_estimator.cancel(training.pk)
        return _log(viewer, Message("Deleted the head {head}.", head=str(training)))


def _log(viewer: Viewer, message: Message) -> Message:
    record(viewer.task, viewer.account, message)
    return message
