"""The organisers' forms and buttons."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import imports, publishing
from yakugo_platform.human.rankings.forms import FilesForm, ImportForm, SettingsForm
from yakugo_platform.human.rankings.lookups import find_evaluation
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import in_turn, organiser_view


@organiser_view
def import_ratings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ImportForm(viewer.task, request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.settings()
        fields["files"] = list(map(received, fields.pop("ratings")))
        with refusals_on(form):
            evaluation = imports.import_ratings(viewer, **fields)
            messages.success(request, gettext("The ratings are imported."))
            return redirect(evaluation)
    context = {"viewer": viewer, "form": form, "may_change": may_change(viewer)}
    return render(request, "human/import.html", context)


@organiser_view
def settings(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponseBase:
    """Files are read before taking a turn, which would hold up the whole task."""
    if "add" in request.POST:
        return _add_files(request, viewer, find_evaluation(viewer, pk))
    if "remove" in request.POST:
        return _remove_file(request, viewer, find_evaluation(viewer, pk))
    return _edit(request, viewer, pk=pk)


@in_turn
def _edit(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    form = SettingsForm(evaluation, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            imports.change_settings(viewer, evaluation, **form.settings())
            messages.success(request, gettext("The settings are saved."))
            return redirect(evaluation)
    return _settings_page(request, viewer, evaluation, form, FilesForm())


def _add_files(request: HttpRequest, viewer: Viewer, evaluation: Evaluation) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            imports.add_files(viewer, evaluation, list(map(received, form.cleaned_data["ratings"])))
            messages.success(request, gettext("The ratings are imported."))
            return redirect(evaluation)
    return _settings_page(request, viewer, evaluation, SettingsForm(evaluation), form)


def _remove_file(request: HttpRequest, viewer: Viewer, evaluation: Evaluation) -> HttpResponse:
    imports.remove_file(viewer, evaluation, request.POST["remove"])
    messages.success(request, gettext("The file is removed."))
    return redirect(evaluation)


def _settings_page(
    request: HttpRequest,
    viewer: Viewer,
    evaluation: Evaluation,
    form: SettingsForm,
    files_form: FilesForm,
) -> HttpResponse:
    files = list(evaluation.files.defer("data"))
    context = {
        "viewer": viewer,
        "evaluation": evaluation,
        "form": form,
        "files_form": files_form,
        "files": files,
        "may_change": may_change(viewer),
        "may_remove": may_change(viewer, partial(imports.require_removable, files)),
        "may_delete": may_change(viewer, partial(imports.require_deletable, evaluation)),
    }
    return render(request, "human/settings.html", context)


@require_POST
@organiser_view
def publish(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    publishing.publish(viewer, evaluation, request.POST.get("shown"))
    messages.success(request, gettext("The ranking is published."))
    return redirect(evaluation)


@require_POST
@organiser_view
def unpublish(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    publishing.unpublish(viewer, evaluation, request.POST.get("shown"))
    messages.success(request, gettext("Only organisers see the ranking now."))
    return redirect(evaluation)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    imports.delete_import(viewer, find_evaluation(viewer, pk), request.POST.get("shown"))
    messages.success(request, gettext("The import is deleted."))
    return redirect("human:index", viewer.task.slug)
