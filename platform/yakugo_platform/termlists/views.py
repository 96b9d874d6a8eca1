from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from yakugo.formats.term_files import format_term_lists
from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.progress import Completion
from yakugo_platform.human.review.causes import lines_missing_a_term
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.organising.sentences import sentences_of
from yakugo_platform.tasks.changes import require_unfrozen
from yakugo_platform.tasks.downloads import pairs_file
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.termlists import drafting, publishing
from yakugo_platform.termlists.forms import CheckingForm, StartForm, TermForm, ThresholdForm
from yakugo_platform.termlists.jobs import propose_terms
from yakugo_platform.termlists.merging import merge
from yakugo_platform.termlists.models import BULKY_FIELDS, Draft
from yakugo_platform.termlists.outcome import Outcome, Sentence
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import download, in_turn, organiser_view

SENTENCES_PER_PAGE = 20


@organiser_view
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = Draft.objects.filter(test_set__track__task=viewer.task)
    drafts = {draft.test_set_id: draft for draft in found.defer(*BULKY_FIELDS)}
    rows = [
        (test_set, sum(map(len, texts.terms)), bool(texts.glossary), drafts.get(test_set.pk))
        for test_set in list_test_sets(viewer.task)
        for texts in [texts_of(test_set)]
    ]
    return render(
        request,
        "termlists/index.html",
        {"viewer": viewer, "rows": rows, "may_act": not _refusal(require_unfrozen, viewer.task)},
    )


@organiser_view
def draft_page(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    context: dict[str, Any] = {
        "viewer": viewer,
        "test_set": test_set,
        "track": test_set.track,
        "tagged": lines_missing_a_term(test_set),
        "may_act": not _refusal(require_unfrozen, viewer.task),
    }
    draft = Draft.objects.filter(test_set=test_set).first()
    if draft is None:
        drafting.require_lists(texts_of(test_set))
    if draft is None or request.method == "POST":
        return _start(request, viewer, test_set, context)
    context["draft"] = draft
    if draft.proposals is None:
        context["job"] = propose_terms.latest(draft.pk)
        return render(request, "termlists/proposing.html", context)
    outcome = Outcome(draft)
    merged = merge(outcome, texts_of(test_set))
    context |= {
        "outcome": outcome,
        "merge": merged,
        "why_not": {
            "edit": _refusal(drafting.check_editing, draft),
            "check": _refusal(drafting.check_checking, outcome),
            "publish": _refusal(publishing.check_publishing, outcome, merged),
        },
        "editing": draft.editing and Completion(draft.editing),
        "checking": draft.checking and Completion(draft.checking),
        "form": (ThresholdForm if draft.checking else CheckingForm)(
            initial={"threshold": draft.threshold}
        ),
        # A template would take a rendering spelled “items” for the dictionary's method.
        "inconsistent": [(t.source, list(t.renderings.items())) for t in outcome.inconsistencies],
        "entries": test_set.submissions.count(),
        "page": Paginator(_shown(request, outcome), SENTENCES_PER_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "termlists/draft.html", context)


@require_POST
@organiser_view
@in_turn
def act(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    """One of the buttons on a draft's page."""
    draft = Draft.objects.filter(test_set=test_set).first()
    if not draft or request.POST.get("draft") not in (None, str(draft.pk)):
        raise InputError("The draft that you opened has been discarded.")
    match request.POST.get("action"):
        case "edit":
            name = _("Editing the terms of {track}").format(track=test_set.track)
            campaign = drafting.open_editing(viewer, draft, name)
            messages.success(request, _("The campaign is open. Invite its editors here."))
            return redirect(campaign)
        case "check":
            name = _("Checking the terms of {track}").format(track=test_set.track)
            choices = _cleaned(CheckingForm(request.POST))
            campaign = drafting.open_checking(viewer, draft, name, **choices)
            messages.success(request, _("The campaign is open. Invite its checkers here."))
            return redirect(campaign)
        case "threshold":
            require_unfrozen(viewer.task)
            form = ThresholdForm(request.POST, initial={"threshold": draft.threshold})
            if not form.is_valid():
                context = {"viewer": viewer, "test_set": test_set, "draft": draft, "form": form}
                return render(request, "termlists/threshold.html", context)
            drafting.set_threshold(viewer, draft, **form.cleaned_data)
            messages.success(request, _("The draft's threshold is saved."))
        case "publish":
            publishing.publish(viewer, draft, "keep" in request.POST, request.POST.get("seen"))
            messages.success(request, _("The term lists are published."))
        case "discard":
            drafting.discard_draft(viewer, draft)
            messages.success(request, _("The draft is discarded."))
        case _:
            raise Http404
    return redirect(draft)


@organiser_view
def draft_file(request: HttpRequest, viewer: Viewer, test_set: TestSet, name: str) -> HttpResponse:
    draft = get_object_or_404(Draft, test_set=test_set, proposals__isnull=False)
    lists, pairs = publishing.as_terms(test_set.track, Outcome(draft).lists)
    if name not in ("terms.dic", "term-pairs.jsonl"):
        raise Http404
    text = format_term_lists(lists) if name == "terms.dic" else pairs_file(test_set, pairs or [])
    return download(text, f"{test_set.track.slug}-draft-{name}")


@organiser_view
def add_term(request: HttpRequest, viewer: Viewer, test_set: TestSet, number: int) -> HttpResponse:
    if not 1 <= number <= test_set.length:
        raise Http404
    drafting.require_lists(texts_of(test_set))
    form = TermForm(test_set.track, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            publishing.add_term(viewer, test_set, number - 1, **form.cleaned_data)
            messages.success(request, _("The term is added. Any entries are being scored again."))
            return redirect(test_set.url("termlists:add_term", number))
    context = {
        "viewer": viewer,
        "test_set": test_set,
        "track": test_set.track,
        "sentence": sentences_of(test_set.track, texts_of(test_set))[number - 1],
        "form": form,
        "tagged": lines_missing_a_term(test_set),
        "may_act": not _refusal(require_unfrozen, viewer.task),
    }
    return render(request, "termlists/add_term.html", context)


def _start(
    request: HttpRequest, viewer: Viewer, test_set: TestSet, context: dict[str, Any]
) -> HttpResponse:
    form = StartForm(request.POST, request.FILES) if request.method == "POST" else StartForm()
    if form.is_valid():
        fields = form.cleaned_data
        glossary = fields["glossary"] and received(fields["glossary"])
        training = [received(fields[name]) for name in ("training", "translations") if fields[name]]
        with refusals_on(form):
            draft = drafting.start_draft(
                viewer, test_set, fields["method"], glossary, training, fields["encoding"]
            )
            messages.success(request, _("The draft is started."))
            return redirect(draft)
    return render(request, "termlists/start.html", context | {"form": form})


def _shown(request: HttpRequest, outcome: Outcome) -> list[Sentence]:
    tests = {
        "dropped": lambda pair: not pair.is_kept,
        "disputed": outcome.is_disputed,
    }
    if test := tests.get(request.GET.get("show", "")):
        return [sentence for sentence in outcome.sentences if any(map(test, sentence.pairs))]
    if term := request.GET.get("term"):
        found = [each for each in outcome.inconsistencies if each.source == term]
        indexes = {index for each in found for uses in each.renderings.values() for index in uses}
        return [outcome.sentences[index] for index in sorted(indexes)]
    return outcome.sentences


def _refusal(check: Callable[..., object], *given: object) -> Message | None:
    """Why a button is not offered, in the words with which its action would refuse."""
    try:
        check(*given)
    except InputError as error:
        return error.message
    return None


def _cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise InputError(
            "Give 1 to 10 checkers, and a whole number from 0 to 100 as the threshold."
        )
    return form.cleaned_data
