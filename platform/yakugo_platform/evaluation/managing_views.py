"""The organisers' forms and buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.evaluation import importing, publishing, score_tables
from yakugo_platform.evaluation.forms import FilesForm, ImportForm, SettingsForm, TableForm
from yakugo_platform.evaluation.lookups import find_evaluation, find_table
from yakugo_platform.submissions.uploading import received
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import organiser_view


@organiser_view
def import_ratings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ImportForm(viewer.task, request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.cleaned_data.copy()
        fields["files"] = list(map(received, fields.pop("ratings")))
        with refusals_on(form):
            return redirect(importing.import_ratings(viewer, **fields))
    return render(request, "evaluation/import.html", {"viewer": viewer, "form": form})


@organiser_view
def settings(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    is_adding = "add" in request.POST
    form = SettingsForm(evaluation, None if is_adding else request.POST or None)
    files_form = FilesForm(request.POST, request.FILES) if is_adding else FilesForm()
    if form.is_valid():
        with refusals_on(form):
            importing.change_settings(viewer, evaluation, **form.settings())
            return redirect(evaluation)
    if files_form.is_valid():
        with refusals_on(files_form):
            files = list(map(received, files_form.cleaned_data["ratings"]))
            importing.add_files(viewer, evaluation, files)
            return redirect(evaluation)
    context = {
        "viewer": viewer,
        "evaluation": evaluation,
        "form": form,
        "files_form": files_form,
        "files": evaluation.files.defer("data"),
    }
    return render(request, "evaluation/settings.html", context)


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
    importing.delete_import(viewer, find_evaluation(viewer, pk))
    return redirect("evaluation:index", viewer.task.slug)


@organiser_view
def import_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TableForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.cleaned_data.copy()
        fields["file"] = received(fields["file"])
        with refusals_on(form):
            return redirect(score_tables.import_table(viewer, **fields))
    return render(request, "evaluation/import_table.html", {"viewer": viewer, "form": form})


@require_POST
@organiser_view
def publish_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    table = find_table(viewer, pk)
    score_tables.set_published(viewer, table, "publish" in request.POST)
    return redirect(table)


@require_POST
@organiser_view
def delete_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    score_tables.delete_table(viewer, find_table(viewer, pk))
    return redirect("evaluation:index", viewer.task.slug)
