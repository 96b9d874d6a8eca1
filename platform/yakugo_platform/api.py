"""The API under /api/v1. Every error is `{"detail": "what is wrong and how to mend it"}`."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, re_path
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, ValidationError

from yakugo.messages import InputError
from yakugo_platform.human.correlations import api as correlations
from yakugo_platform.leaderboard import api as leaderboard
from yakugo_platform.participating.api import (
    account,
    batches,
    checks,
    entries,
    tasks,
    teams,
    uploads,
)
from yakugo_platform.refusals import Forbidden
from yakugo_platform.summary import api as summary
from yakugo_platform.web.api import Token
from yakugo_platform.web.views import View

DESCRIPTION = """All that a participant can do, and a task's results: its leaderboards, summary and
correlations. An organiser's token also reads all entries and data, hidden leaderboards, unpublished
rankings' correlations and unrounded scores; a task is set up in the browser or from a folder.

Create a token on [your account page](/accounts/), and send it as `Authorization: Bearer TOKEN`.
What is public needs none. Without `phase`, a call means the current phase,
but an upload or a check must name one if several are open to your team.
Every error is `{"detail": "what is wrong and how to mend it"}`."""


IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "schema": {"type": "string"},
    "description": (
        "A text of your own, such as a UUID, that makes the call safe to repeat. For at least a"
        " day, the same key with the same request gives the first answer again, with the header"
        " `Idempotent-Replayed: true`. The same key with another request gives 422. A repeat of a"
        " call whose answer held a secret gives 409. A refusal is not kept."
    ),
}


class Api(NinjaAPI):
    """Answers in JSON also where no operation does: at a wrong address, or to a wrong method."""

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        for calls in schema["paths"].values():
            if "post" in calls:
                calls["post"]["parameters"].append(IDEMPOTENCY_KEY)
        return schema

    @property
    def urls(self) -> tuple[list[Any], str, str]:
        patterns, app_name, namespace = super().urls
        known = [p for p in patterns if isinstance(p, URLPattern) and p.name != "api-root"]
        for pattern in known:
            pattern.callback = _in_json(pattern.callback)
        # Ninja finds the API's prefix by this name.
        return [*known, re_path("", _unknown, name="api-root")], app_name, namespace


@csrf_exempt
def _unknown(request: HttpRequest) -> HttpResponse:
    return _error(request, 404, gettext("The API has no such address. See /api/v1/docs."))


def _in_json(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        # PostgreSQL cannot even look for a NUL.
        response = _unknown(request) if "\0" in request.path else view(request, **parts)
        if response.status_code == 405:
            allowed = response["Allow"]
            detail = gettext("This address takes only %(methods)s.") % {"methods": allowed}
            response = _error(request, 405, detail)
            response["Allow"] = allowed
        return response

    return wrapper


api = Api(
    title="Yakugo",
    version="1",
    description=DESCRIPTION,
    docs=Swagger({"defaultModelsExpandDepth": -1}),
    auth=Token(),
    urls_namespace="api",
)
for module in (
    tasks,
    teams,
    checks,
    uploads,
    batches,
    entries,
    leaderboard,
    summary,
    correlations,
    account,
):
    api.add_router("", module.router)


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
