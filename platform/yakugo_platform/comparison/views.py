from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yakugo_platform.access import Viewer
from yakugo_platform.comparison.entries import Choices, Rights
from yakugo_platform.comparison.pair import pair_of
from yakugo_platform.comparison.sections import SECTIONS
from yakugo_platform.participating.report import kind_of_given_terms
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.views import task_view


@task_view
def compare(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    choices = Choices(viewer, test_set)
    entries = choices.pick(request.GET.get("a", ""), request.GET.get("b", ""))
    context: dict[str, Any] = {
        "viewer": viewer,
        "test_set": test_set,
        "track": test_set.track,
        "choices": choices,
    }
    if entries:
        a, b = entries
        address = f"?phase={test_set.phase.slug}&a={a.pk}&b={b.pk}"
        context |= {"a": a, "b": b, "sides": [("a", a), ("b", b)], "address": address}
        if a.scores and b.scores:
            context |= _comparison(request, viewer, a, b)
    return render(request, "comparison/compare.html", context)


def _comparison(
    request: HttpRequest, viewer: Viewer, a: Submission, b: Submission
) -> dict[str, Any]:
    rights = Rights.of(viewer, a, b)
    offered = {key: each for key, each in SECTIONS.items() if getattr(rights, each.right)}
    context: dict[str, Any] = {"rights": rights, "sections": offered}
    if not rights.scored_terms:
        context["kind_of_terms"] = kind_of_given_terms(a.test_set)
    if offered:
        view = request.GET.get("view", "")
        view = view if view in offered else next(iter(offered))
        context |= {"view": view, "template": f"comparison/{view}.html"}
        context |= offered[view].context(pair_of(a, b, rights.scored_terms), rights, request.GET)
    return context
