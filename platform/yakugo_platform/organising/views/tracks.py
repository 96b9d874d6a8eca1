from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.organising import setting_up
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.track_forms import ScoringForm, TrackForm
from yakugo_platform.organising.track_scoring import add_scored_track, better_tokenizer, set_scoring
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import in_turn, organiser_view


@organiser_view
def track_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    task = viewer.task
    stored = TestSet.objects.filter(track__task=task).select_related("track__task", "phase")
    test_sets = {
        (test_set.track_id, test_set.phase_id): test_set
        for test_set in stored.annotate(entries=Count("submissions"))
    }
    phases = list(task.phases.all())
    tracks = [
        (
            track,
            better_tokenizer(track),
            [(phase, test_sets.get((track.pk, phase.pk))) for phase in phases],
        )
        for track in task.tracks.all()
    ]
    context = {"viewer": viewer, "tracks": tracks, "warnings": exposures(task)}
    return render(request, "organising/tracks.html", context)


@organiser_view
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TrackForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            add_scored_track(viewer, **form.cleaned_data)
            messages.success(request, _("Added the track."))
            return redirect("organising:tracks", viewer.task.slug)
    return render(request, "organising/track.html", {"viewer": viewer, "form": form})


@organiser_view
@in_turn
def scoring(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    track = get_object_or_404(viewer.task.tracks, slug=slug)
    form = ScoringForm(request.POST or None, track)
    if form.is_valid():
        with refusals_on(form):
            is_changed = set_scoring(track, viewer.account, **form.cleaned_data)
            again = _("Saved. Any entries are being scored again.")
            messages.success(request, again if is_changed else _("Saved."))
            return redirect("organising:tracks", viewer.task.slug)
    context = {"viewer": viewer, "form": form, "track": track, "better": better_tokenizer(track)}
    return render(request, "organising/track.html", context)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    setting_up.delete_track(viewer, get_object_or_404(viewer.task.tracks, slug=slug))
    messages.success(request, _("Deleted the track."))
    return redirect("organising:tracks", viewer.task.slug)
