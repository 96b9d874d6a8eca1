"""What the views of all apps share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from yakugo_platform.lookups import find_test_set, find_viewer
from yakugo_platform.tasks.changes import changing

View = Callable[..., HttpResponseBase]

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "zip": "application/zip",
}


def task_view(view: View) -> View:
    """Turn the address's `task` into a `viewer`, and its `track`, if any, into a `test_set`."""

    @wraps(view)
    def wrapper(request: HttpRequest, task: str, **parts: Any) -> HttpResponseBase:
        viewer = find_viewer(request.user, task)
        if "track" in parts:
            phase = request.GET.get("phase")
            parts["test_set"] = find_test_set(viewer.task, parts.pop("track"), phase)
        return view(request, viewer, **parts)

    return wrapper


def organiser_view(view: View) -> View:
    """A `task_view` for the task's organisers alone."""

    @wraps(view)
    def wrapper(request: HttpRequest, viewer: Any, **parts: Any) -> HttpResponseBase:
        viewer.require_organiser()
        return view(request, viewer, **parts)

    return task_view(wrapper)


def in_turn(view: View) -> View:
    """For a view with an `EditForm`: what a POST reads cannot change before it is answered.

    It stands below `task_view` or `organiser_view`, or on any function that takes a viewer next.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, viewer: Any, **parts: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, viewer, **parts)
        with changing(viewer.task, even_if_frozen=True):
            for row in (viewer.task, *parts.values()):
                if isinstance(row, Model):
                    row.refresh_from_db()
            return view(request, viewer, **parts)

    return wrapper


def download(content: str | bytes, file_name: str) -> HttpResponse:
    content_type = CONTENT_TYPES.get(file_name.rpartition(".")[2], "application/octet-stream")
    disposition = content_disposition_header(True, file_name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
