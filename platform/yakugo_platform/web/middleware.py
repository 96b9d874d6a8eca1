from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext

from yakugo.messages import InputError
from yakugo_platform.refusals import Forbidden

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return add_policy


class RefusalMiddleware(MiddlewareMixin):
    """Show a refusal that no form caught, so that a view can simply let it rise."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, InputError):
            return None
        is_forbidden = isinstance(error, Forbidden)
        if is_forbidden and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        reason = error.render(gettext)
        previous = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(previous, request.get_host())
        if request.method == "POST" and is_ours and not is_forbidden:
            messages.error(request, reason)
            return redirect(previous)
        status = 403 if is_forbidden else 400
        return render(request, "web/refusal.html", {"reason": reason}, status=status)
