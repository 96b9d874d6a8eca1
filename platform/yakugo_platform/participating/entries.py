"""What a team or an organiser decides about an entry after its upload."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial

from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.refusals import Forbidden, check_description, clean_name
from yakugo_platform.submissions.allowance import refusal_of
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import record, require_unfrozen, update


class Decision(StrEnum):
    DESCRIBE = "describe"
    PRIMARY = "primary"
    EVALUATE = "evaluate"
    DO_NOT_EVALUATE = "do-not-evaluate"
    WITHDRAW = "withdraw"
    DISQUALIFY = "disqualify"
    REINSTATE = "reinstate"


def offered(viewer: Viewer, entry: Submission) -> set[Decision]:
    """The decisions that would be accepted now, and would change something."""
    is_so_already = {
        Decision.PRIMARY: entry.is_chosen,
        Decision.EVALUATE: entry.for_human_evaluation,
        Decision.DO_NOT_EVALUATE: not entry.for_human_evaluation,
        Decision.WITHDRAW: not entry.stands,
        Decision.DISQUALIFY: not entry.stands,
        Decision.REINSTATE: not (entry.withdrawn_at or entry.disqualification),
    }
    return {
        decision
        for decision in Decision
        if not (is_so_already.get(decision) or refusal(viewer, entry, decision))
    }


def refusal(viewer: Viewer, entry: Submission, decision: Decision) -> Message | None:
    return refusal_of(partial(_require, viewer, entry, decision))


def _require(viewer: Viewer, entry: Submission, decision: Decision) -> None:
    _require_say(viewer, entry, decision)
    if decision in (Decision.PRIMARY, Decision.EVALUATE) and not entry.stands:
        raise InputError("Choose an entry that is scored, and neither withdrawn nor disqualified.")
    if decision is Decision.PRIMARY and entry.team_id is None:
        raise InputError("A baseline is always ranked.")
    if decision is Decision.WITHDRAW and entry.disqualification:
        raise InputError("A disqualified entry is off the leaderboard already.")


def _require_say(viewer: Viewer, entry: Submission, decision: Decision) -> None:
    if decision in (Decision.DISQUALIFY, Decision.REINSTATE):
        viewer.require_organiser()
    if not viewer.may_inspect(entry):
        raise Forbidden("Only its team and the organisers may change an entry.")
    require_unfrozen(viewer.task)
    if viewer.is_organiser:
        return
    allowance = viewer.allowance(entry.test_set)
    if decision in (Decision.PRIMARY, Decision.EVALUATE):
        allowance.require_approved()
    # After the deadline, withdrawing would be a way to change the primary entry.
    if decision in (Decision.PRIMARY, Decision.WITHDRAW):
        allowance.require_in_time()


@contextmanager
def deciding(viewer: Viewer, entry: Submission, decision: Decision) -> Iterator[None]:
    """The task's turn, in which the entry and the team are judged as they now are."""
    with viewer.taking_part():
        try:
            entry.refresh_from_db(from_queryset=Submission.objects.with_context())
        except Submission.DoesNotExist as error:
            raise InputError("This entry has been deleted.") from error
        _require(viewer, entry, decision)
        yield


def describe(
    viewer: Viewer,
    entry: Submission,
    name: str | None = None,
    method: str | None = None,
    outside_resources: str | None = None,
) -> None:
    """None leaves a value as it is."""
    with deciding(viewer, entry, Decision.DESCRIBE):
        about = {"method": method, "outside_resources": outside_resources}
        given = {key: text for key, text in about.items() if text is not None}
        check_description(*given.values())
        message = Message("Described {entry}.", entry=str(entry))
        if changes := update(entry, name=clean_name(entry.name if name is None else name), **given):
            record(viewer.task, viewer.account, message, changes)


def choose_primary(viewer: Viewer, entry: Submission) -> None:
    with deciding(viewer, entry, Decision.PRIMARY):
        others = entry.test_set.submissions.filter(team=entry.team_id).exclude(pk=entry.pk)
        others.filter(is_chosen=True).update(is_chosen=False)
        message = Message("Chose {entry} as the primary entry.", entry=str(entry))
        _change(viewer, entry, message, is_chosen=True)


def set_human_evaluation(viewer: Viewer, entry: Submission, wanted: bool) -> None:
    with deciding(viewer, entry, Decision.EVALUATE if wanted else Decision.DO_NOT_EVALUATE):
        if wanted:
            message = Message("Put {entry} forward for human evaluation.", entry=str(entry))
        else:
            message = Message("Took {entry} out of human evaluation.", entry=str(entry))
        _change(viewer, entry, message, for_human_evaluation=wanted)


def withdraw(viewer: Viewer, entry: Submission) -> None:
    with deciding(viewer, entry, Decision.WITHDRAW):
        message = Message("Withdrew {entry}.", entry=str(entry))
        retired = {"is_chosen": False, "for_human_evaluation": False}
        _change(
            viewer, entry, message, withdrawn_at=entry.withdrawn_at or timezone.now(), **retired
        )


def disqualify(viewer: Viewer, entry: Submission, reason: str) -> None:
    with deciding(viewer, entry, Decision.DISQUALIFY):
        check_description(reason := reason.strip())
        if not reason:
            raise InputError("Give a reason. The team will see it.")
        if entry.disqualification not in ("", reason):
            raise InputError("It is disqualified already: {reason}", reason=entry.disqualification)
        message = Message("Disqualified {entry}: {reason}", entry=str(entry), reason=reason)
        _change(viewer, entry, message, disqualification=reason)


def reinstate(viewer: Viewer, entry: Submission) -> None:
    with deciding(viewer, entry, Decision.REINSTATE):
        message = Message("Reinstated {entry}.", entry=str(entry))
        _change(viewer, entry, message, disqualification="", withdrawn_at=None)


def _change(viewer: Viewer, entry: Submission, message: Message, **fields: object) -> None:
    if update(entry, **fields):
        record(viewer.task, viewer.account, message)
