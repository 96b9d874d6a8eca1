"""The organisers' forms and buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.human.rankings import imports, publishing
from yakugo_platform.human.rankings.forms import FilesForm, ImportForm, SettingsForm
from yakugo_platform.human.rankings.lookups import find_evaluation
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import organiser_view


@organiser_view
def import_ratings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ImportForm(viewer.task, request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.cleaned_data.copy()
        fields["files"] = list(map(received, fields.pop("ratings")))
        with refusals_on(form):
            return redirect(imports.import_ratings(viewer, **fields))
    return render(request, "human/import.html", {"viewer": viewer, "form": form})


@organiser_view
def settings(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    is_adding = "add" in request.POST
    form = SettingsForm(evaluation, None if is_adding else request.POST or None)
    files_form = FilesForm(request.POST, request.FILES) if is_adding else FilesForm()
    if form.is_valid():
        with refusals_on(form):
            imports.change_settings(viewer, evaluation, **form.settings())
            return redirect(evaluation)
    if files_form.is_valid():
        with refusals_on(files_form):
            files = list(map(received, files_form.cleaned_data["ratings"]))
            imports.add_files(viewer, evaluation, files)
            return redirect(evaluation)
    context = {
        "viewer": viewer,
        "evaluation": evaluation,
        "form": form,
        "files_form": files_form,
        "files": evaluation.files.defer("data"),
    }
    return render(request, "human/settings.html", context)


@require_POST
@organiser_view
def publish(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    publishing.publish(viewer, evaluation)
    return redirect(evaluation)


@require_POST
@organiser_view
def unpublish(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    publishing.unpublish(viewer, evaluation)
    return redirect(evaluation)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    imports.delete_import(viewer, find_evaluation(viewer, pk))
    return redirect("human:index", viewer.task.slug)
