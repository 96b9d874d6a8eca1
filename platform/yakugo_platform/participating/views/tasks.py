from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yakugo_platform.access import Viewer, may_upload
from yakugo_platform.lookups import find_data, list_test_sets
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.web.views import download, task_view


def task_list(request: HttpRequest) -> HttpResponse:
    tasks = Task.objects.prefetch_related("tracks").order_by("-pk")
    return render(request, "tasks/list.html", {"tasks": tasks})


@task_view
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    by_phase = groupby(list_test_sets(viewer.task), key=lambda test_set: test_set.phase)
    phases = [
        (phase, [(test_set, may_upload(viewer, test_set)) for test_set in test_sets])
        for phase, test_sets in by_phase
    ]
    context = {"viewer": viewer, "task": viewer.task, "phases": phases}
    return render(request, "tasks/overview.html", context)


@task_view
def data(request: HttpRequest, viewer: Viewer, test_set: TestSet, name: str) -> HttpResponse:
    return download(find_data(viewer, test_set, name), name)
