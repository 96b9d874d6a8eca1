"""The organiser's pages."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.annotation import campaigns, decisions
from yakugo_platform.annotation.designing import request_campaign
from yakugo_platform.annotation.forms import CampaignForm, InvitationForm
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.progress import Completion, takes_uploads
from yakugo_platform.annotation.registry import PROTOCOLS, ranking_protocols
from yakugo_platform.lookups import find_test_set, list_test_sets
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import download, organiser_view


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaigns = (
        Campaign.objects.filter(test_set__track__task=viewer.task, protocol__in=ranking_protocols())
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
                place, done = request_campaign(viewer, form.cleaned_data["name"], form.design())
                messages.success(request, done.render(gettext))
                return redirect(place)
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
            messages.success(request, gettext("The links are ready. Send each annotator theirs."))
            return redirect(f"{campaign.get_absolute_url()}#links")
    protocol, progress = PROTOCOLS[campaign.protocol], Completion(campaign)
    context = {
        "viewer": viewer,
        "campaign": campaign,
        "protocol": protocol,
        "progress": progress,
        "offers": decisions.offers_on_campaign(viewer, campaign),
        "annotators": [
            (annotator, work, decisions.offers_on_annotator(viewer, annotator, work.under_way))
            for annotator, work in progress.annotators
        ],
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
        case [decision] if decision in decisions.ON_CAMPAIGNS:
            done = decisions.decide_on_campaign(viewer, campaign, decision)
        case [decision, who, *seen] if decision in decisions.ON_ANNOTATORS and who.isdecimal():
            annotator = get_object_or_404(campaign.annotators, pk=who)
            done = decisions.decide_on_annotator(viewer, annotator, decision, *seen[:1])
        case _:
            raise Http404
    if done:
        messages.success(request, done.render(gettext))
    else:
        messages.warning(request, gettext("Nothing was changed, as that page was out of date."))
    if decision == "delete":
        return redirect("annotation:index", viewer.task.slug)
    return redirect(campaign)


def _find_campaign(viewer: Viewer, pk: int) -> Campaign:
    campaigns = Campaign.objects.select_related("test_set__track__task", "test_set__phase")
    return get_object_or_404(
        campaigns, pk=pk, test_set__track__task=viewer.task, protocol__in=PROTOCOLS
    )
