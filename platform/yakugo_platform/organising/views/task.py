from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo_platform.access import Viewer
from yakugo_platform.accounts.users import signed_in
from yakugo_platform.organising import setting_up
from yakugo_platform.organising.forms import NewTaskForm, OrganiserForm, TaskForm
from yakugo_platform.organising.steps import steps_of
from yakugo_platform.organising.track_scoring import better_tokenizer
from yakugo_platform.teams.models import Team
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.views import in_turn, organiser_view

LOG_ENTRIES_PER_PAGE = 50


@login_required
def create(request: HttpRequest) -> HttpResponse:
    account = signed_in(request)
    setting_up.require_authorised(account)
    form = NewTaskForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "slug"):
            task = setting_up.create_task(account, **form.cleaned_data)
            messages.success(request, _("The task is created."))
            return redirect("organising:home", task.slug)
    return render(request, "organising/create.html", {"form": form})


@organiser_view
def home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    task, form = viewer.task, OrganiserForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "username"):
            added = setting_up.add_organiser(viewer, form.cleaned_data["username"])
            messages.success(request, _("{user} is an organiser.").format(user=added.username))
            return redirect("organising:home", task.slug)
    steps = steps_of(task)
    context = {
        "viewer": viewer,
        "form": form,
        "steps": steps,
        "next_step": next((step for step in steps if not step.is_done), None),
        "tokenizers": [(track, better_tokenizer(track)) for track in task.tracks.all()],
        "waiting": task.teams.filter(status=Team.Status.PENDING).count(),
        "organisers": task.organisers.order_by("username"),
        "address": request.build_absolute_uri(task.get_absolute_url()),
    }
    return render(request, "organising/home.html", context)


@organiser_view
@in_turn
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TaskForm(request.POST or None, initial=vars(viewer.task))
    if form.is_valid():
        setting_up.edit_task(viewer, **form.cleaned_data)
        messages.success(request, _("The task is saved."))
        return redirect("organising:home", viewer.task.slug)
    context = {"viewer": viewer, "form": form, "may_delete": setting_up.may_delete(viewer.task)}
    return render(request, "organising/edit.html", context)


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    setting_up.delete_task(viewer)
    messages.success(request, _("The task is deleted."))
    return redirect("tasks:list")


@require_POST
@organiser_view
def remove_organiser(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    account = get_object_or_404(viewer.task.organisers, pk=pk)
    setting_up.remove_organiser(viewer, account)
    messages.success(request, _("{user} is no longer an organiser.").format(user=account.username))
    page = "tasks:overview" if account == viewer.account else "organising:home"
    return redirect(page, viewer.task.slug)


@organiser_view
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    entries = viewer.task.log.select_related("actor").order_by("-pk")
    if actor := request.GET.get("by", "").replace("\0", "").strip():
        entries = entries.filter(actor__username__iexact=actor)
    page = Paginator(entries, LOG_ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "organising/log.html", {"viewer": viewer, "page": page, "actor": actor})
