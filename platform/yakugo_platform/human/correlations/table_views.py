"""The organisers' forms and buttons for tables of scores."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations import score_tables
from yakugo_platform.human.correlations.forms import TableForm
from yakugo_platform.human.correlations.score_tables import find_table
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import organiser_view


@organiser_view
def import_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TableForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = form.cleaned_data.copy()
        fields["file"] = received(fields["file"])
        with refusals_on(form):
            table = score_tables.import_table(viewer, **fields)
            messages.success(request, gettext("The table is imported."))
            return redirect(table)
    context = {"viewer": viewer, "form": form, "may_change": may_change(viewer)}
    return render(request, "human/import_table.html", context)


@require_POST
@organiser_view
def publish_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    table = find_table(viewer, pk)
    score_tables.set_published(viewer, table, "publish" in request.POST)
    if table.is_published:
        messages.success(request, gettext("The table is published."))
    else:
        messages.success(request, gettext("Only organisers see the table now."))
    return redirect(table)


@require_POST
@organiser_view
def delete_table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    score_tables.delete_table(viewer, find_table(viewer, pk))
    messages.success(request, gettext("The table is deleted."))
    return redirect("human:index", viewer.task.slug)
