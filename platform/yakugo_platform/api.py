"""The API under /api/v1. Every error is `{"detail": "what is wrong and how to mend it"}`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from yakugo.messages import InputError
from yakugo_platform.leaderboard.api import router as leaderboard_router
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.api import router as submissions_router
from yakugo_platform.web.api import Token

api = NinjaAPI(title="Yakugo", version="1", auth=Token(), urls_namespace="api")
api.add_router("", submissions_router)
api.add_router("", leaderboard_router)


def _error(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(InputError)
def refused(request: HttpRequest, error: InputError) -> HttpResponse:
    return _error(request, 403 if isinstance(error, Forbidden) else 400, error.render(gettext))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors)
    return _error(request, 422, " ".join(faults))


@api.exception_handler(AuthenticationError)
def unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = gettext("Send a valid API token in the header “Authorization: Bearer TOKEN”.")
    return _error(request, 401, detail)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    detail = gettext("Nothing that you may see is at this address. Check the names and ids in it.")
    return _error(request, 404, detail)
