from itertools import groupby
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yakugo_platform.access import Viewer
from yakugo_platform.lookups import find_data, list_test_sets
from yakugo_platform.participating.report import local_command
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.web.views import download, task_view


def task_list(request: HttpRequest) -> HttpResponse:
    tasks = Task.objects.prefetch_related("tracks").order_by("-pk")
    return render(request, "tasks/list.html", {"tasks": tasks})


@task_view
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    allowances = viewer.allowances(list_test_sets(viewer.task))
    phases = [(phase, list(group)) for phase, group in groupby(allowances, attrgetter("phase"))]
    metrics = {
        each.test_set.track.official_metric: each.test_set.track.official for each in allowances
    }
    context = {
        "viewer": viewer,
        "task": viewer.task,
        "phases": phases,
        "commands": [
            (each.test_set, command)
            for each in allowances
            if each.phase.gives_references and (command := local_command(viewer, each.test_set))
        ],
        "official_metrics": metrics.values(),
    }
    return render(request, "tasks/overview.html", context)


@task_view
def data(request: HttpRequest, viewer: Viewer, test_set: TestSet, name: str) -> HttpResponse:
    return download(find_data(viewer, test_set, name), name)
