"""The front page of human results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations.score_tables import visible_tables
from yakugo_platform.human.rankings import sources
from yakugo_platform.human.rankings.lookups import update_rankings
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.human.rankings.visible import caveats_of, standings_of, visible_evaluations
from yakugo_platform.web.views import task_view


@task_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.is_organiser:
        sources.adopt_campaigns(viewer.task)
    evaluations = visible_evaluations(viewer)
    rankings = {each.evaluation: each for each in standings_of(viewer, evaluations)}
    context = {
        "viewer": viewer,
        "rankings": [(each, rankings.get(each)) for each in evaluations],
        "caveats": caveats_of(evaluations),
        "is_waiting": update_rankings(request, viewer, evaluations),
        "has_ratings": any(each.systems for each in rankings.values()),
        "may_change": may_change(viewer),
        "tables": visible_tables(viewer),
    }
    return render(request, "human/index.html", context)
