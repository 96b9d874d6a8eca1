"""The organiser's pages."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.designing import start_campaign
from yakugo_platform.annotation.forms import CampaignForm, InvitationForm
from yakugo_platform.annotation.models import Annotator, Campaign
from yakugo_platform.annotation.progress import Completion, takes_uploads
from yakugo_platform.annotation.protocols import ASSESSMENTS
from yakugo_platform.annotation.registry import PROTOCOLS
from yakugo_platform.lookups import find_test_set, list_test_sets
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, organiser_view

DECISIONS: dict[str, Callable[[Viewer, Annotator], None]] = {
    "revoke": campaigns.revoke,
    "renew": campaigns.renew_link,
    "return": campaigns.return_batch,
    "count": partial(campaigns.rule, counts=True),
    "leave-out": partial(campaigns.rule, counts=False),
    "follow-test": partial(campaigns.rule, counts=None),
}


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaigns = (
        Campaign.objects.filter(test_set__track__task=viewer.task, protocol__in=ASSESSMENTS)
        .select_related("test_set__track__task", "test_set__phase")
        .annotate(
            answered=Sum("batches__answered"),
            waiting=Count("batches", filter=Q(batches__annotator=None)),
        )
        .order_by("-pk")
    )
    return render(request, "annotation/index.html", {"viewer": viewer, "campaigns": campaigns})


@organiser_view
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    test_sets = list_test_sets(viewer.task)
    context: dict[str, Any] = {"viewer": viewer, "test_sets": test_sets}
    if not test_sets:
        return render(request, "annotation/new.html", context)
    track = request.GET.get("track", test_sets[0].track.slug)
    test_set = find_test_set(viewer.task, track, request.GET.get("phase"))
    form = CampaignForm(test_set, request.POST or None)
    asks_cost = "HX-Request" in request.headers
    if form.is_valid():
        with refusals_on(form):
            if not asks_cost:
                return redirect(start_campaign(viewer, form.cleaned_data["name"], form.design()))
            context["cost"] = form.design().cost()
    context |= {"test_set": test_set, "form": form, "takes_uploads": takes_uploads(test_set)}
    return render(request, f"annotation/{'cost' if asks_cost else 'new'}.html", context)


@organiser_view
def dashboard(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    campaign = _find_campaign(viewer, pk)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "names"):
            campaigns.invite(viewer, campaign, form.cleaned_data["names"].splitlines())
            return redirect(f"{campaign.get_absolute_url()}#links")
    protocol = PROTOCOLS[campaign.protocol]
    context = {
        "viewer": viewer,
        "campaign": campaign,
        "protocol": protocol,
        "progress": Completion(campaign),
        "form": form,
        "site": request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, protocol.dashboard, context | protocol.dashboard_context(campaign))


@organiser_view
def links(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """The links that work, for a mail merge."""
    rows = [
        {"name": annotator.name, "link": request.build_absolute_uri(annotator.get_absolute_url())}
        for annotator in _find_campaign(viewer, pk).annotators.filter(revoked_at=None)
    ]
    return download(to_csv(["name", "link"], rows).encode("utf-8-sig"), "links.csv")


@require_POST
@organiser_view
def decide(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """One of the dashboard's buttons. Those about an annotator carry that annotator's id."""
    campaign = _find_campaign(viewer, pk)
    match request.POST.get("decision", "").split():
        case ["close" | "reopen" as decision]:
            campaigns.set_closed(viewer, campaign, decision == "close")
        case ["delete"]:
            campaigns.delete_campaign(viewer, campaign)
            return redirect("annotation:index", viewer.task.slug)
        case [decision, annotator] if decision in DECISIONS and annotator.isdecimal():
            DECISIONS[decision](viewer, get_object_or_404(campaign.annotators, pk=annotator))
        case _:
            raise Http404
    return redirect(campaign)


def _find_campaign(viewer: Viewer, pk: int) -> Campaign:
    campaigns = Campaign.objects.select_related("test_set__track__task", "test_set__phase")
    return get_object_or_404(
        campaigns, pk=pk, test_set__track__task=viewer.task, protocol__in=PROTOCOLS
    )
