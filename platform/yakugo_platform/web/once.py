"""A request that comes twice is acted on once, whichever form or API call it is.

A form needs nothing added: Django masks its CSRF token afresh for each page, so that token tells a
double click or a reload from a second visit. An API call sends an `Idempotency-Key` header.
"""

import hashlib
from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from yakugo.messages import InputError
from yakugo_platform.accounts.tokens import digest, token_holder
from yakugo_platform.locks import named_lock
from yakugo_platform.web.api import is_api
from yakugo_platform.web.models import Receipt
from yakugo_platform.web.refusing import previous_page, refusal_response
from yakugo_platform.web.views import View

KEPT = timedelta(days=7)
_REPLAYED_HEADERS = ("Content-Type", "Location", "HX-Redirect")


class OnceMiddleware(MiddlewareMixin):
    """It calls the view itself, so it stands last."""

    def process_view(
        self, request: HttpRequest, view: View, arguments: tuple, parts: dict
    ) -> object:
        if request.method != "POST" or not (key := _key(request)):
            return None
        sent = _digest(request)
        # A browser shows the answer to its second click, so that one waits for the first.
        with named_lock(f"request {key}"):
            if receipt := Receipt.objects.filter(key=key).first():
                if receipt.request == sent:
                    return _repeat(request, receipt)
                if is_api(request):
                    detail = gettext("This Idempotency-Key was used for another request.")
                    return JsonResponse({"detail": detail}, status=422)
            try:
                response = view(request, *arguments, **parts)
            except InputError as refusal:
                return refusal_response(request, refusal)
            if isinstance(response, HttpResponse) and _has_acted(request, response):
                _keep(key, sent, response)
            return response


def _key(request: HttpRequest) -> str | None:
    if is_api(request):
        name = request.headers.get("Idempotency-Key")
        token = request.headers.get("Authorization", "").partition(" ")[2]
        sender = token_holder(token) if name else None
        return digest(f"call {sender.pk} {name}") if sender else None
    # Addresses outside an app sign people in or set cookies, which a repeat must do again.
    is_ours = request.resolver_match and request.resolver_match.app_name
    if is_ours and (name := request.POST.get("csrfmiddlewaretoken")) and request.user.pk:
        return digest(f"page {request.user.pk} {name}")
    return None


def _digest(request: HttpRequest) -> str:
    """Of the fields rather than the bytes, since each sending has a new multipart boundary."""
    is_form = request.content_type in ("multipart/form-data", "application/x-www-form-urlencoded")
    body = sorted(request.POST.lists()) if is_form else request.body
    found = hashlib.sha256(ascii([request.get_full_path(), body]).encode())
    for field, files in sorted(request.FILES.lists()):
        for file in files:
            found.update(ascii([field, file.name, file.size]).encode())
            for chunk in file.chunks():
                found.update(chunk)
            file.seek(0)
    return found.hexdigest()


def _has_acted(request: HttpRequest, response: HttpResponse) -> bool:
    """A page that answers 200 is a preview, or a form with errors."""
    is_done = 200 < response.status_code < 400 or "HX-Redirect" in response
    return is_done or (is_api(request) and response.status_code == 200)


def _keep(key: str, sent: str, response: HttpResponse) -> None:
    is_secret = "no-store" in response.get("Cache-Control", "") and response.content
    headers = {name: response[name] for name in _REPLAYED_HEADERS if name in response}
    body = None if is_secret else response.content
    with transaction.atomic():
        Receipt.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
        Receipt(key, sent, response.status_code, headers, body).save()


def _repeat(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if not is_api(request):
        messages.info(request, gettext("That was sent twice, and has been done once."))
    if receipt.body is not None:
        headers = receipt.headers | {"Idempotent-Replayed": "true"}
        return HttpResponse(bytes(receipt.body), status=receipt.status, headers=headers)
    if is_api(request):
        detail = gettext("This has been done already. Its answer held a secret, so was not kept.")
        return JsonResponse({"detail": detail}, status=409)
    return redirect(previous_page(request) or "/")
