from collections.abc import Collection, Iterator

from django.urls import reverse

from yakugo.messages import Progress
from yakugo_learned.estimation.head import Head
from yakugo_learned.requirements import require_packages
from yakugo_platform.doubts.estimating import QUEUE, estimator_of, giving_way
from yakugo_platform.estimation.heads import packed
from yakugo_platform.estimation.models import Opening, Training
from yakugo_platform.estimation.ordering import estimate_and_open
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.tasks.models import Task


def _subject(pk: int, title: str, task: Task, even_if_frozen: bool = True) -> Subject:
    return Subject(pk, title, reverse("estimation:index", args=[task.slug]), task, even_if_frozen)


def _tasks(ids: Collection[int]) -> Iterator[Subject]:
    return (_subject(task.pk, task.title, task) for task in Task.objects.filter(pk__in=ids))


def _trainings(ids: Collection[int]) -> Iterator[Subject]:
    for each in Training.objects.filter(pk__in=ids).defer("head").select_related("task"):
        yield _subject(each.pk, str(each), each.task)


def _openings(ids: Collection[int]) -> Iterator[Subject]:
    for each in Opening.objects.filter(pk__in=ids).select_related("test_set__track__task"):
        yield _subject(each.pk, each.name, each.test_set.track.task, even_if_frozen=False)


@job("fetch estimator", QUEUE, describe=_tasks)
def fetch_estimator(task_id: int, progress: Progress) -> None:
    """So that the organiser learns of a failed download, and not the first team."""
    estimator_of(Head.load())


@job("train estimator", QUEUE, describe=_trainings)
def train_estimator(training_id: int, progress: Progress) -> None:
    stored = Training.objects.filter(pk=training_id, report__isnull=True)
    if not (training := stored.select_related("task").first()):
        return
    require_packages()
    from yakugo_learned.estimation.training import train
    from yakugo_platform.estimation.examples import examples_for

    # Always from the shipped head: a trained one has seen the sentences that are held out.
    head, report = train(examples_for(training), Head.load(), progress=progress)
    stored.update(head=packed(head), report=report.to_json())


@job("order campaign", QUEUE, describe=_openings)
def order_campaign(opening_id: int, progress: Progress) -> None:
    waiting = Opening.objects.filter(pk=opening_id, campaign=None)
    if opening := waiting.select_related("test_set__track__task", "test_set__phase").first():
        estimate_and_open(opening, giving_way(order_campaign, opening_id, progress))
