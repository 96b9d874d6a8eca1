from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer, may_upload
from yakugo_platform.lookups import find_output, find_submission, list_test_sets
from yakugo_platform.participating import entries, report
from yakugo_platform.participating.forms import DescriptionForm
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.reproducing import score_command
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.texts import as_file
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, task_view

SUBMISSIONS_PER_PAGE = 30
SENTENCES_PER_PAGE = 20


@task_view
def submission_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    submissions = viewer.inspectable_submissions()
    flagged = submissions.exclude(pasted_sentences__isnull=True)
    shows_flagged = viewer.is_organiser and "flagged" in request.GET
    listed = (flagged if shows_flagged else submissions).with_context().order_by("-pk")
    page = Paginator(listed, SUBMISSIONS_PER_PAGE).get_page(request.GET.get("page"))
    ranked = set(submissions.ranked_ids())
    context = {
        "viewer": viewer,
        "page": page,
        "rows": [(entry, entry.pk in ranked, viewer.scores_of(entry)) for entry in page],
        "is_live": any(entry.is_pending for entry in page),
        "flagged": flagged.count() if viewer.is_organiser else 0,
        "shows_flagged": shows_flagged,
        "open_test_sets": [
            each for each in list_test_sets(viewer.task) if may_upload(viewer, each)
        ],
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
    }
    if viewer.scores_of(submission):
        context["figures"] = report.figures(submission)
        context["mended"] = submission.mended_scores
        context["command"] = score_command(test_set, _lines_name(submission))
    if viewer.may_read_output(submission) and not submission.is_pending:
        context |= _sentences(request, viewer, submission)
    return render(request, "submissions/page.html", context)


def _sentences(request: HttpRequest, viewer: Viewer, submission: Submission) -> dict[str, Any]:
    test_set, lines = submission.test_set, lines_of(submission)
    diagnosis = report.diagnose(test_set, lines)
    selections = {
        "failing": [failure.sentence for failure in diagnosis.failures],
        "near": [index for index, misses in diagnosis.failures if any(m.near for m in misses)],
        "pasted": (viewer.is_organiser and submission.pasted_sentences) or [],
        "all": list(range(len(lines))),
    }
    shown = request.GET.get("show", "")
    shown = shown if shown in selections else "failing"
    page = Paginator(selections[shown], SENTENCES_PER_PAGE).get_page(request.GET.get("page"))
    return {
        "diagnosis": diagnosis,
        "causes": report.named_causes(diagnosis),
        "selections": selections,
        "shown": shown,
        "page": page,
        "sentences": report.sentence_cards(
            test_set, lines, page, viewer.may_read_references(test_set.phase)
        ),
    }


def _lines_name(submission: Submission) -> str:
    return f"submission-{submission.pk}.txt"


def original_file(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find_output(request.user, pk).upload
    return download(bytes(upload.data), upload.file_name)


def scored_lines(request: HttpRequest, pk: int) -> HttpResponse:
    submission = find_output(request.user, pk)
    return download(as_file(lines_of(submission)), _lines_name(submission))


def describe(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    if not viewer.may_inspect(submission):
        raise Http404
    form = DescriptionForm(request.POST or None, initial=vars(submission))
    if form.is_valid():
        with refusals_on(form):
            entries.describe(viewer, submission, **form.cleaned_data)
            return redirect(submission)
    context = {"viewer": viewer, "submission": submission, "form": form}
    return render(request, "submissions/describe.html", context)


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, submission = find_submission(request.user, pk)
    match request.POST.get("decision"):
        case "primary":
            entries.choose_primary(viewer, submission)
        case "evaluate" | "do-not-evaluate" as decision:
            entries.set_human_evaluation(viewer, submission, decision == "evaluate")
        case "withdraw":
            entries.withdraw(viewer, submission)
        case "disqualify":
            entries.disqualify(viewer, submission, request.POST.get("reason", ""))
        case "reinstate":
            entries.reinstate(viewer, submission)
    return redirect(submission)
