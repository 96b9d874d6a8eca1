"""The page on which teams try the baselines, and the steps of that page and of a writer's."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from yakugo.messages import InputError
from yakugo_baselines.systems import SYSTEMS
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.ticks import browser_rule, met_terms
from yakugo_platform.refusals import Forbidden
from yakugo_platform.revising.askers import (
    Asker,
    member_at,
    models_to_try,
    systems_to_try,
    tracks_to_try,
    writer_at,
)
from yakugo_platform.revising.asking import LONGEST_SOURCE, TooOften, Unanswered
from yakugo_platform.revising.steps import Step, Turn
from yakugo_platform.web.views import task_view

# Model-written, and of the kind that the bundled model knows.
EXAMPLES = {
    ("ja", "en"): ("この寺は室町時代に建てられ、美しい庭園で知られている。", "Muromachi period"),
    ("en", "ja"): (
        "This temple was built in the Muromachi period and is known for its garden.",
        "庭園",
    ),
}


@task_view
def trying(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    tracks, wanted = tracks_to_try(viewer), request.GET.get("track")
    context: dict[str, object] = {"viewer": viewer, "tracks": tracks}
    if track := next((each for each in tracks if wanted in (None, each.slug)), None):
        models = models_to_try(viewer, track)
        address = reverse("revising:terms", args=[viewer.task.slug, track.slug])
        context |= {
            "track": track,
            "rule": browser_rule(track.rule, address),
            "baselines": {
                name: [SYSTEMS[system] for system in systems_to_try(model)]
                for name, model in models.items()
            },
            "example": EXAMPLES.get(track.languages),
            "longest_source": LONGEST_SOURCE,
        }
    elif wanted:
        raise Http404
    return render(request, "revising/try.html", context)


@require_POST
@task_view
def terms(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    tracks_to_try(viewer)
    return met_terms(request, get_object_or_404(viewer.task.tracks, slug=slug).rule)


@require_POST
@task_view
def member_step(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    at = partial(member_at, viewer, get_object_or_404(viewer.task.tracks, slug=slug))
    return _answer(request, lambda step: at(step.baseline, step.source, step.terms))


@csrf_exempt
@require_POST
def writer_step(request: HttpRequest, token: str) -> HttpResponse:
    """The link is the credential."""
    return _answer(request, lambda step: writer_at(token, step.line))


def _answer(request: HttpRequest, asker_of: Callable[[Step], Asker]) -> HttpResponse:
    try:
        step = Step.model_validate(request.POST.dict())
        turn = Turn(asker_of(step), step)
        try:
            turn.take()
        except Unanswered as obstacle:
            turn.tell_why(obstacle)
            if isinstance(obstacle, TooOften):
                wait = {"Retry-After": str(obstacle.retry_after)}
                return JsonResponse(turn.told, status=429, headers=wait)
        return JsonResponse(turn.told)
    except ValidationError:
        return JsonResponse({"detail": gettext("This step could not be read.")}, status=400)
    except InputError as refusal:
        status = 403 if isinstance(refusal, Forbidden) else 400
        return JsonResponse({"detail": refusal.render(gettext)}, status=status)
