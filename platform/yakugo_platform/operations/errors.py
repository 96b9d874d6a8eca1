"""Error responses that need no database: a page for people, and JSON for programs."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext

from yakugo.messages import Message
from yakugo_platform.jobs.outages import is_outage
from yakugo_platform.web.api import is_api

OUTAGE_RETRY_SECONDS = 10


def error_response(
    request: HttpRequest, status: int, reason: Message, retry_after: int | None = None
) -> HttpResponse:
    text = reason.render(gettext)
    response: HttpResponse
    if is_api(request) or request.content_type == "application/json":
        response = JsonResponse({"detail": text}, status=status)
    else:
        context = {"reason": text, "status": status, "messages": ()}
        response = render(request, "operations/error.html", context, status=status)
    if retry_after:
        response["Retry-After"] = retry_after
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):
        reason = Message(
            "The site cannot reach its database, or its disk is full. "
            "All that it confirmed earlier is safe. Try again in a minute."
        )
        return error_response(request, 503, reason, OUTAGE_RETRY_SECONDS)
    reason = Message(
        "Yakugo met an internal error, and has logged it. "
        "If it happens again, tell the site's operator what you did, and when."
    )
    return error_response(request, 500, reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = Message(
        "The request is malformed, has too many parts, "
        "or names another address than the site's own (YAKUGO_URL)."
    )
    return error_response(request, 400, reason)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """For the limits on signing in and up."""
    reason = Message("There were too many attempts from your network. Try again in a minute.")
    return error_response(request, 429, reason, retry_after=60)
