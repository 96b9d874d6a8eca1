"""How a page says no: with the reason, and a way on."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect

from yakugo.messages import InputError
from yakugo_platform.refusals import Forbidden

_NOT_TYPED = ("csrf", "seen", "password")


def previous_page(request: HttpRequest) -> str | None:
    """The page of this site that the request came from."""
    address = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return None
    parts = urlsplit(address)
    return parts._replace(scheme="", netloc="", path="/" + parts.path.lstrip("/\\")).geturl()


def refusal_response(request: HttpRequest, refusal: InputError) -> HttpResponse:
    is_forbidden, previous = isinstance(refusal, Forbidden), previous_page(request)
    # Only a whole page can be come back to, or take a message.
    is_fragment, is_post = "HX-Request" in request.headers, request.method == "POST"
    if is_forbidden and not request.user.is_authenticated:
        here = request.get_full_path()
        login = redirect_to_login((previous or here) if is_fragment or is_post else here)
        return HttpResponseClientRedirect(login.url) if is_fragment else login
    reason = refusal.render(gettext)
    if is_post and previous and not (is_forbidden or is_fragment):
        messages.error(request, reason)
        return redirect(previous)
    status = 403 if is_forbidden else 400
    return render(request, "web/refusal.html", {"reason": reason}, status=status)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows what was typed, unless another site sent it."""
    fields = request.POST.items() if previous_page(request) else ()
    typed = [str(text) for name, text in fields if not any(part in name for part in _NOT_TYPED)]
    reason = gettext(
        "This form has expired, so nothing was changed. That happens when you sign in or out in"
        " another tab, or when cookies are off. Open the page again, and send it from there."
    )
    prose = [text for text in typed if " " in text or not text.isascii()]
    return render(request, "web/refusal.html", {"reason": reason, "typed": prose}, status=403)
