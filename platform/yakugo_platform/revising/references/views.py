"""The organiser's pages."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext

from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Tag
from yakugo_platform.human.review.causes import lines_tagged
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.revising.references.accepting import Review, accept
from yakugo_platform.revising.references.forms import WritingForm
from yakugo_platform.revising.references.opening import (
    line_numbers,
    start_writing,
    writing_campaigns,
)
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import organiser_view

LINES_PER_PAGE = 50


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaigns = writing_campaigns(viewer.task).annotate(written=Sum("batches__answered"))
    context = {
        "viewer": viewer,
        "campaigns": campaigns.order_by("-pk"),
        "test_sets": list_test_sets(viewer.task),
    }
    return render(request, "revising/campaigns.html", context)


@organiser_view
def new(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    faulty = ", ".join(map(str, lines_tagged(test_set, Tag.Cause.FAULTY_REFERENCE)))
    form = WritingForm(test_set, request.POST or None, initial={"lines": faulty})
    if form.is_valid():
        with refusals_on(form):
            lines = line_numbers(form.cleaned_data.pop("lines"), test_set.length)
            campaign = start_writing(viewer, test_set, lines=lines, **form.cleaned_data)
            messages.success(request, gettext("The campaign is open. Invite its annotators."))
            return redirect(campaign)
    context = {"viewer": viewer, "test_set": test_set, "form": form, "faulty": faulty}
    return render(request, "revising/new.html", context)


@organiser_view
def review(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    campaign = get_object_or_404(writing_campaigns(viewer.task), pk=pk)
    if request.method == "POST":
        everything = request.POST.getlist("all")
        try:
            count = accept(viewer, campaign, everything or request.POST.getlist("seal"))
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
        else:
            done = ngettext(
                "%(count)s line is accepted. The entries are being scored again.",
                "%(count)s lines are accepted. The entries are being scored again.",
                count,
            )
            messages.success(request, done % {"count": count})
        return redirect(request.get_full_path())
    found = Review(campaign)
    proposals = sorted(found.proposals, key=lambda one: one.is_accepted)
    context = {
        "viewer": viewer,
        "campaign": campaign,
        "track": campaign.test_set.track,
        "review": found,
        "page": Paginator(proposals, LINES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "revising/review.html", context)
