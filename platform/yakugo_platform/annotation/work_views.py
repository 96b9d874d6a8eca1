"""The annotator's page. The link is the credential, so there is no session and no CSRF token."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from yakugo.messages import InputError
from yakugo_platform.annotation.answers import Reply, Stale, invited, save_reply
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.annotation.pool import has_batch_for, take_batch
from yakugo_platform.annotation.registry import PROTOCOLS
from yakugo_platform.annotation.showing import shown_screens, state_for_script
from yakugo_platform.annotation.ticks import browser_rule, met_terms
from yakugo_platform.refusals import Forbidden


@csrf_exempt
@never_cache
def work(request: HttpRequest, token: str, number: int | None = None) -> HttpResponse:
    """Their latest batch, or an earlier one. A POST asks for the next."""
    try:
        annotator = invited(token)
    except Forbidden as refusal:
        reason = refusal.render(gettext)
        return render(request, "annotation/stopped.html", {"reason": reason}, status=403)
    if request.method == "POST":
        return redirect(annotator.get_absolute_url() + ("" if take_batch(annotator) else "?done"))
    batches = {batch.number: batch for batch in annotator.batches.order_by("number")}
    if number is not None and number not in batches:
        raise Http404
    batch = batches.get(number or len(batches))
    campaign = annotator.campaign
    protocol = PROTOCOLS[campaign.protocol]
    if batch:
        has_run_out = batch.is_finished and "done" in request.GET
        screens = shown_screens(batch.pk)
    else:
        has_run_out = not has_batch_for(annotator)
        practice = [] if has_run_out else protocol.practice(campaign)
        screens = [json.dumps(screen, cls=DjangoJSONEncoder) for screen in practice]
    state = {
        "url": reverse("annotation:save", args=[token]),
        "outbox": _outbox_name(annotator),
        "batch": batch and batch.number,
        "hasRunOut": has_run_out,
    }
    context = {
        "annotator": annotator,
        "campaign": campaign,
        "track": (track := campaign.test_set.track),
        "rule": browser_rule(track.rule, reverse("annotation:terms", args=[token])),
        "batch": batch,
        "numbers": list(batches),
        "protocol": protocol,
        "has_screens": bool(screens),
        "has_run_out": has_run_out,
        "state": state_for_script(state, screens),
    }
    return render(request, protocol.page, context | protocol.page_context(campaign))


@csrf_exempt
@require_POST
def save(request: HttpRequest, token: str) -> HttpResponse:
    try:
        save_reply(token, Reply.model_validate_json(request.body))
    except Stale as stale:
        screen = shown_screens(stale.batch_id)[stale.screen]
        return HttpResponse(screen, status=409, content_type="application/json")
    except ValidationError:
        return JsonResponse({"detail": gettext("This answer could not be read.")}, status=400)
    except InputError as refusal:
        status = 403 if isinstance(refusal, Forbidden) else 400
        return JsonResponse({"detail": refusal.render(gettext)}, status=status)
    return HttpResponse(status=204)


@csrf_exempt
@require_POST
def terms(request: HttpRequest, token: str) -> HttpResponse:
    try:
        return met_terms(request, invited(token).campaign.test_set.track.rule)
    except Forbidden as refusal:
        return JsonResponse({"detail": refusal.render(gettext)}, status=403)


def _outbox_name(annotator: Annotator) -> str:
    """It outlives a link, and differs on a site that was set up afresh at the same address."""
    return f"yakugo:{annotator.campaign.created_at.timestamp()}:{annotator.pk}:"
