"""What a team or an organiser decides about an entry after its upload."""

from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.refusals import Forbidden, check_description, clean_name
from yakugo_platform.submissions.allowance import require_in_time
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.changes import changing, record


def describe(
    viewer: Viewer, submission: Submission, name: str, method: str, outside_resources: str
) -> None:
    _require_say(viewer, submission)
    check_description(method, outside_resources)
    _change(
        viewer,
        submission,
        Message("Described {entry}.", entry=str(submission)),
        name=clean_name(name),
        method=method,
        outside_resources=outside_resources,
    )


def choose_primary(viewer: Viewer, submission: Submission) -> None:
    _require_say(viewer, submission, by_deadline=True)
    _require_valid(submission)
    if submission.team_id is None:
        raise InputError("A baseline is always ranked.")
    message = Message("Chose {entry} as the primary entry.", entry=str(submission))
    with changing(viewer.task):
        submission.test_set.submissions.filter(team=submission.team_id).update(is_chosen=False)
        _change(viewer, submission, message, is_chosen=True)


def set_human_evaluation(viewer: Viewer, submission: Submission, wanted: bool) -> None:
    _require_say(viewer, submission)
    if wanted:
        _require_valid(submission)
        message = Message("Put {entry} forward for human evaluation.", entry=str(submission))
    else:
        message = Message("Took {entry} out of human evaluation.", entry=str(submission))
    _change(viewer, submission, message, for_human_evaluation=wanted)


def withdraw(viewer: Viewer, submission: Submission) -> None:
    # After the deadline, withdrawing would be a way to change the primary entry.
    _require_say(viewer, submission, by_deadline=True)
    message = Message("Withdrew {entry}.", entry=str(submission))
    retired = {"is_chosen": False, "for_human_evaluation": False}
    _change(viewer, submission, message, withdrawn_at=timezone.now(), **retired)


def disqualify(viewer: Viewer, submission: Submission, reason: str) -> None:
    viewer.require_organiser()
    check_description(reason)
    if not reason.strip():
        raise InputError("Give a reason. The team will see it.")
    message = Message("Disqualified {entry}: {reason}", entry=str(submission), reason=reason)
    _change(viewer, submission, message, disqualification=reason.strip())


def reinstate(viewer: Viewer, submission: Submission) -> None:
    viewer.require_organiser()
    message = Message("Reinstated {entry}.", entry=str(submission))
    _change(viewer, submission, message, disqualification="", withdrawn_at=None)


def _require_say(viewer: Viewer, submission: Submission, by_deadline: bool = False) -> None:
    if not viewer.may_inspect(submission):
        raise Forbidden("Only its team and the organisers may change an entry.")
    if by_deadline and not viewer.is_organiser:
        require_in_time(viewer.require_team(), submission.test_set)


def _require_valid(submission: Submission) -> None:
    if not submission.is_valid:
        raise InputError("Choose an entry that is scored, and neither withdrawn nor disqualified.")


def _change(viewer: Viewer, submission: Submission, message: Message, **fields: object) -> None:
    with changing(viewer.task):
        for name, value in fields.items():
            setattr(submission, name, value)
        submission.save(update_fields=fields)
        record(viewer.task, viewer.account, message)
