from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from yakugo.formats.outputs import Output
from yakugo_platform.access import Viewer
from yakugo_platform.participating import report
from yakugo_platform.participating.forms import UploadForm
from yakugo_platform.participating.uploading import upload
from yakugo_platform.submissions.allowance import Quota, deadline
from yakugo_platform.submissions.entering import read_upload
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import task_view

CHECKED_SENTENCES = 50


@task_view
def upload_page(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    team = viewer.require_entrant(test_set)
    form = UploadForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"viewer": viewer, "test_set": test_set, "form": form}
    if form.is_valid():
        fields = form.cleaned_data.copy()
        file = received(fields.pop("file"))
        with refusals_on(form):
            if "check" not in request.POST:
                return redirect(upload(viewer, test_set, file, **fields))
            context |= _findings(test_set, read_upload(test_set, file, fields["encoding"]))
    context |= {"quota": Quota.of(team, test_set), "deadline": deadline(team, test_set.phase)}
    return render(request, "submissions/upload.html", context)


def _findings(test_set: TestSet, output: Output) -> dict[str, Any]:
    diagnosis = report.diagnose(test_set, output.lines)
    shown = [failure.sentence for failure in diagnosis.failures[:CHECKED_SENTENCES]]
    return {
        "warnings": output.warnings,
        "diagnosis": diagnosis,
        "causes": report.named_causes(diagnosis),
        "sentences": report.sentence_cards(test_set, output.lines, shown),
    }
