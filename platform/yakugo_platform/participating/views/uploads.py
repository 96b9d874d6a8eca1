from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from yakugo.diagnosis.output_checks import is_wrong_file
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.users import signed_in
from yakugo_platform.doubts.guesses import find_doubts
from yakugo_platform.jobs.arrival import arrived_at
from yakugo_platform.lookups import SeveralPhasesOpen, find_upload_target, find_viewer
from yakugo_platform.participating import failures, uploading
from yakugo_platform.participating.doubtful import doubts_context, find_guess
from yakugo_platform.participating.forms import NewEntryForm, UploadForm
from yakugo_platform.participating.models import CheckedFile
from yakugo_platform.submissions.entering import read_upload
from yakugo_platform.submissions.models import Submission
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import download


def upload_page(request: HttpRequest, task: str, track: str) -> HttpResponse:
    viewer, arrived = find_viewer(request.user, task), arrived_at(request)
    try:
        test_set = find_upload_target(viewer, track, request.GET.get("phase"), arrived)
    except SeveralPhasesOpen:
        messages.warning(request, _("Several phases are open. Choose the one to upload to."))
        return redirect("submissions:list", task)
    viewer.require_entrant(test_set)
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.cleaned_data.copy()
        file = received(fields.pop("file"))
        with refusals_on(form):
            if "check" not in request.POST:
                with suppress(uploading.SeemsWrong):  # The check's page says so, and asks.
                    entry = uploading.upload(
                        viewer, test_set, file, arrived=arrived, even_if_wrong=False, **fields
                    )
                    return _uploaded(request, entry)
            return redirect(uploading.keep_checked(viewer, test_set, file, **fields))
    allowance = viewer.allowance(test_set)
    context = {"viewer": viewer, "test_set": test_set, "allowance": allowance, "form": form}
    return render(request, "submissions/upload.html", context)


def check_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, checked = _find_checked(request, pk)
    if checked.entry:
        messages.info(request, _("That file has been uploaded. This is its entry."))
        return redirect(checked.entry)
    test_set = checked.test_set
    form = NewEntryForm(request.POST or None, initial=checked.description)
    if form.is_valid():
        with refusals_on(form):
            arrived, is_confirmed = arrived_at(request), "anyway" in request.POST
            entry = uploading.upload_checked(
                viewer, checked, arrived, is_confirmed, **form.cleaned_data
            )
            return _uploaded(request, entry)
    output = read_upload(test_set, checked.file, checked.encoding)
    context = {
        "viewer": viewer,
        "test_set": test_set,
        "allowance": viewer.allowance(test_set),
        "checked": checked,
        "warnings": output.warnings,
        "seems_wrong": is_wrong_file(output.warnings),
        "form": form,
        **failures.browse(test_set, output.lines, request.GET),
        **doubts_context(find_doubts(viewer, test_set, output)),
    }
    return render(request, "submissions/check.html", context)


def doubts_page(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        viewer, doubts = find_guess(signed_in(request), pk)
    except Http404:
        if "HX-Request" in request.headers:  # A page waits for a guess that has been dropped.
            return HttpResponseClientRefresh()
        raise
    return render(request, "submissions/guess.html", {"viewer": viewer, **doubts_context(doubts)})


def checked_misses(request: HttpRequest, pk: int) -> HttpResponse:
    checked = _find_checked(request, pk)[1]
    if checked.entry:
        return redirect("submissions:misses", checked.entry.pk)
    lines = read_upload(checked.test_set, checked.file, checked.encoding).lines
    return download(failures.misses_csv(checked.test_set, lines), "missed-terms.csv")


def _uploaded(request: HttpRequest, entry: Submission) -> HttpResponse:
    messages.success(request, _("The file is uploaded."))
    return redirect(entry)


def _find_checked(request: HttpRequest, pk: int) -> tuple[Viewer, CheckedFile]:
    own = CheckedFile.objects.filter(user=signed_in(request), pk=pk)
    if not (checked := own.select_related("test_set__track__task", "test_set__phase").first()):
        raise InputError("This check is no longer kept. Choose the file again.")
    viewer = Viewer(request.user, checked.test_set.track.task)
    viewer.require_entrant(checked.test_set)
    return viewer, checked
