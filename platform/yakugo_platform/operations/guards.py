"""Middleware that turns a request away before its body is read."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from yakugo.limits import MAX_FILE_BYTES
from yakugo.messages import Message
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.operations.errors import error_response
from yakugo_platform.teams.models import Team
from yakugo_platform.web.api import API
from yakugo_platform.web.rates import Counter, address_of, seconds_left

MAX_FORM_BYTES = 4 * MAX_FILE_BYTES
"""An organiser's form can hold several files."""
ROOM_FOR_FIELDS = 10**6
NO_ROOM = "yakugo.no_room"
"""In the WSGI environment: the error that kept the web server from storing the body."""
SENDERS_PER_ADDRESS = 5
WRONG_LINKS_PER_MINUTE = 20

# For each kind of link: its part of the address, and the field that holds the right ones.
LINKS: dict[tuple[str, str], tuple[Any, str]] = {
    ("teams", "code"): (Team, "invitation_code"),
    ("annotation", "token"): (Annotator, "token"),
    ("revising", "token"): (Annotator, "token"),
}


def is_upload(environ: Mapping[str, Any]) -> bool:
    return environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data")


def refusal_of_body(environ: Mapping[str, Any]) -> tuple[int, Message] | None:
    """From a request's head alone, so that the web server need not take the body in."""
    if "HTTP_TRANSFER_ENCODING" in environ:
        return 411, Message("Send this request with a Content-Length header, not in chunks.")
    if not is_upload(environ):
        limit, room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 0
    elif environ["PATH_INFO"].startswith(API):
        limit, room = MAX_FILE_BYTES, ROOM_FOR_FIELDS
    else:
        limit, room = MAX_FORM_BYTES, ROOM_FOR_FIELDS
    length = str(environ.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > limit + room:
        return 413, Message(
            "What you sent is larger than the limit of {limit} MB.", limit=limit // 10**6
        )
    return None


class BodyGuard(MiddlewareMixin):
    """Caps the size of every request, and the rate of those with files."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if refusal := refusal_of_body(request.META):
            return error_response(request, *refusal)
        if error := request.META.get(NO_ROOM):
            raise error
        if is_upload(request.META) and _uploads_too_often(request):
            reason = Message(
                "Too many uploads came in one minute. Send this one again in {seconds} seconds.",
                seconds=seconds_left(),
            )
            return error_response(request, 429, reason, retry_after=seconds_left())
        return None


def _uploads_too_often(request: HttpRequest) -> bool:
    address, limit = address_of(request), settings.UPLOADS_PER_MINUTE
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    sender = request.headers.get("Authorization") or session or address
    # A runaway script is stopped first, so it cannot use up the share of those around it.
    return (
        Counter("uploads", sender).count() > limit
        or Counter("uploads-at", address).count() > SENDERS_PER_ADDRESS * limit
    )


class LinkGuard(MiddlewareMixin):
    """Stops the guessing of invitation links. A link that works costs no query and no count."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not _link_in(request):
            return None
        if Counter("wrong-links", address_of(request)).read() < WRONG_LINKS_PER_MINUTE:
            return None
        reason = Message(
            "Too many wrong links were tried from your network. Try again in {seconds} seconds.",
            seconds=seconds_left(),
        )
        return error_response(request, 429, reason, retry_after=seconds_left())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code in (400, 403, 404) and (link := _link_in(request)):
            model, field, secret = link
            address = address_of(request)
            # An open tab retries an outdated link for ever, and that is still one guess.
            is_wrong = not model.objects.filter(**{field: secret}).exists()
            if is_wrong and Counter("wrong-link", f"{address} {secret}").count() == 1:
                Counter("wrong-links", address).count()
        return response


def _link_in(request: HttpRequest) -> tuple[Any, str, str] | None:
    if match := request.resolver_match:
        for part, secret in match.kwargs.items():
            if holder := LINKS.get((match.app_name, part)):
                return *holder, secret
    return None
