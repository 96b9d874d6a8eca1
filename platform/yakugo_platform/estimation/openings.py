"""Asking for a campaign that rates the most doubtful first."""

from django.db.models import QuerySet
from django.urls import reverse

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.annotation.designing import Design
from yakugo_platform.doubts.estimating import require_worker
from yakugo_platform.estimation.jobs import order_campaign
from yakugo_platform.estimation.models import Opening
from yakugo_platform.estimation.ordering import choices_of
from yakugo_platform.jobs.kinds import retry
from yakugo_platform.refusals import clean_name
from yakugo_platform.tasks.changes import record


def open_later(viewer: Viewer, name: str, design: Design) -> str:
    design.cost()
    if not design.submissions:
        raise InputError("Choose at least one system.")
    with viewer.organising():
        require_worker()
        opening = Opening.objects.create(
            test_set=design.test_set,
            name=clean_name(name),
            choices=choices_of(design),
            requested_by=viewer.account,
        )
        order_campaign.enqueue(opening.pk)
        message = Message("Asked for estimates for the campaign {campaign}.", campaign=opening.name)
        record(viewer.task, viewer.account, message)
    return reverse("estimation:index", args=[viewer.task.slug])


@organiser_action
def retry_opening(viewer: Viewer, opening: Opening) -> Message:
    """What was estimated before is not estimated again."""
    _unopened(opening).update(requested_by=viewer.account)
    if job := order_campaign.latest(opening.pk):
        retry(job)
    return Message("The campaign will open once its translations are estimated.")


def cancel_opening(viewer: Viewer, opening: Opening) -> Message:
    with viewer.organising(even_if_frozen=True):
        _unopened(opening).delete()
        order_campaign.cancel(opening.pk)
        message = Message("Cancelled the campaign {campaign}.", campaign=opening.name)
        record(viewer.task, viewer.account, message)
        return message


def _unopened(opening: Opening) -> QuerySet[Opening]:
    if not (found := Opening.objects.filter(pk=opening.pk, campaign=None)):
        raise InputError("That campaign has opened already.")
    return found
