from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.organising import scheduling
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.time_forms import PhaseForm
from yakugo_platform.tasks.models import Phase, Task
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import in_turn, organiser_view


@organiser_view
def phase_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    phases = viewer.task.phases.prefetch_related("test_sets__track")
    context = {"viewer": viewer, "task": viewer.task, "phases": phases}
    return render(request, "organising/phases.html", context)


@organiser_view
@in_turn
def edit(request: HttpRequest, viewer: Viewer, phase: str = "") -> HttpResponse:
    task = viewer.task
    edited = get_object_or_404(task.phases, slug=phase) if phase else _new_phase(task)
    form = PhaseForm(edited, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            live = {n: v for n, v in form.cleaned_data.items() if not form.fields[n].disabled}
            scheduling.save_phase(viewer, edited, **live)
            messages.success(request, _("The phase is saved."))
            if edited.gives_references:
                for warning in exposures(task):
                    messages.warning(request, message(warning))
            return redirect("organising:phases", task.slug)
    may_delete = phase and scheduling.may_delete(edited)
    context = {"viewer": viewer, "form": form, "name": phase, "may_delete": may_delete}
    return render(request, "organising/phase.html", context)


def _new_phase(task: Task) -> Phase:
    latest = task.phases.last()
    return Phase(task=task, slug="", time_zone=latest.time_zone if latest else "UTC")


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, phase: str) -> HttpResponse:
    scheduling.delete_phase(viewer, get_object_or_404(viewer.task.phases, slug=phase))
    messages.success(request, _("The phase is deleted."))
    return redirect("organising:phases", viewer.task.slug)
