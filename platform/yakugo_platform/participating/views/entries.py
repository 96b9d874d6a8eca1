from collections import Counter
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.lookups import find_output, find_submission, list_test_sets
from yakugo_platform.participating import entries, failures, report
from yakugo_platform.participating.entries import Decision
from yakugo_platform.participating.forms import DescriptionForm
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.quotas import uses_quota
from yakugo_platform.submissions.reproducing import score_command
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.texts import as_file
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, task_view

SUBMISSIONS_PER_PAGE = 30
MOST_BUTTONS = 3
"""In a phase. With more open tracks, one button uploads to them all."""


@task_view
def submission_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    submissions = viewer.inspectable_submissions()
    flagged = submissions.exclude(pasted_sentences__isnull=True)
    shows_flagged = viewer.is_organiser and "flagged" in request.GET
    listed = (flagged if shows_flagged else submissions).with_context().order_by("-pk")
    page = Paginator(listed, SUBMISSIONS_PER_PAGE).get_page(request.GET.get("page"))
    ranked = set(submissions.ranked_ids())
    rows = [(entry, entry.pk in ranked, report.official_figure(viewer, entry)) for entry in page]
    metrics = {official["title"] for entry, is_ranked, official in rows}
    allowances = viewer.allowances(list_test_sets(viewer.task)) if viewer.team else []
    open_tracks = Counter(each.phase for each in allowances if each.is_open)
    context = {
        "viewer": viewer,
        "page": page,
        "rows": rows,
        "metric": metrics.pop() if len(metrics) == 1 else None,
        "is_live": any(entry.is_pending for entry in page),
        "flagged": flagged.count() if viewer.is_organiser else 0,
        "shows_flagged": shows_flagged,
        "allowances": allowances,
        "crowded": [phase for phase, count in open_tracks.items() if count > MOST_BUTTONS],
    }
    return render(request, "submissions/list.html", context)


def submission_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    test_set = submission.test_set
    context: dict[str, Any] = {
        "viewer": viewer,
        "submission": submission,
        "test_set": test_set,
        "may_inspect": viewer.may_inspect(submission),
        "is_ranked": pk in test_set.submissions.filter(team=submission.team).ranked_ids(),
        "offered": entries.offered(viewer, submission),
        "restriction": viewer.owns(submission)
        and submission.is_valid
        and entries.refusal(viewer, submission, Decision.PRIMARY),
        "is_free": submission.failure and not uses_quota(submission),
    }
    if viewer.scores_of(submission):
        context["figures"] = report.figures(viewer, submission)
        context["mended"] = report.official_figure(viewer, submission, mended=True)
        context["command"] = score_command(test_set, _lines_name(submission))
    if viewer.may_read_output(submission) and not submission.is_pending:
        context |= failures.browse(
            test_set,
            lines_of(submission),
            request.GET,
            with_references=viewer.may_read_references(test_set.phase),
            pasted=submission.pasted_sentences if viewer.is_organiser else None,
            scored_terms=viewer.may_know_scored_terms(test_set),
        )
    return render(request, "submissions/page.html", context)


def _lines_name(submission: Submission) -> str:
    return f"submission-{submission.pk}.txt"


def original_file(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find_output(request.user, pk).upload
    return download(bytes(upload.data), upload.file_name)


def scored_lines(request: HttpRequest, pk: int) -> HttpResponse:
    submission = find_output(request.user, pk)
    return download(as_file(lines_of(submission)), _lines_name(submission))


def misses(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    if not viewer.may_read_output(submission):
        raise Http404
    test_set = submission.test_set
    table = failures.misses_csv(test_set, lines_of(submission), viewer.terms(test_set).lists)
    return download(table, f"submission-{pk}-missed-terms.csv")


def describe(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    if not viewer.may_inspect(submission):
        raise Http404
    is_sent = request.method == "POST"
    with entries.deciding(viewer, submission, Decision.DESCRIBE) if is_sent else nullcontext():
        form = DescriptionForm(request.POST or None, initial=vars(submission))
        if form.is_valid():
            with refusals_on(form):
                entries.describe(viewer, submission, **form.cleaned_data)
                messages.success(request, _("The description is saved."))
                return redirect(submission)
    refusal = entries.refusal(viewer, submission, Decision.DESCRIBE)
    context = {"viewer": viewer, "submission": submission, "form": form, "refusal": refusal}
    return render(request, "submissions/describe.html", context)


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    match request.POST.get("decision"):
        case Decision.PRIMARY:
            entries.choose_primary(viewer, submission)
            messages.success(request, _("The team is ranked by this entry."))
        case Decision.EVALUATE:
            entries.set_human_evaluation(viewer, submission, True)
            messages.success(request, _("The entry is put forward for human evaluation."))
        case Decision.DO_NOT_EVALUATE:
            entries.set_human_evaluation(viewer, submission, False)
            messages.success(request, _("The entry is taken out of human evaluation."))
        case Decision.WITHDRAW:
            entries.withdraw(viewer, submission)
            messages.success(request, _("The entry is withdrawn."))
        case Decision.DISQUALIFY:
            entries.disqualify(viewer, submission, request.POST.get("reason", ""))
            messages.success(request, _("The entry is disqualified."))
        case Decision.REINSTATE:
            entries.reinstate(viewer, submission)
            messages.success(request, _("The entry is reinstated."))
    return redirect(submission)
