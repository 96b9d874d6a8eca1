from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from yakugo.formats.contents import Glossary
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.spellings import keep_spellings
from yakugo_platform.organising import data_uploads, sentences
from yakugo_platform.organising.data_forms import DataForm, SentenceForm
from yakugo_platform.tasks.changes import require_unfrozen
from yakugo_platform.tasks.models import Phase, TestSet, Track
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.forms import refusals_on
from yakugo_platform.web.metrics import segments_per_page
from yakugo_platform.web.views import in_turn, organiser_view

PREVIEWED_SENTENCES = 3
SENTENCES_PER_PAGE = 25
PART_NAMES = {
    "sources": gettext_lazy("Sources"),
    "references": gettext_lazy("References"),
    "terms": gettext_lazy("Terms"),
    "term_pairs": gettext_lazy("Term pairs"),
    "documents": gettext_lazy("Documents"),
    "glossary": gettext_lazy("Glossary"),
    "given": gettext_lazy("Given terms"),
}


@organiser_view
def upload(request: HttpRequest, viewer: Viewer, slug: str, phase: str) -> HttpResponse:
    """The form stays in the browser with its files, and sends them again to have them stored."""
    track = get_object_or_404(viewer.task.tracks, slug=slug)
    period = get_object_or_404(viewer.task.phases, slug=phase)
    context: dict[str, Any] = {"viewer": viewer, "track": track, "phase": period}
    stored = track.test_sets.filter(phase=period).first()
    if request.method != "POST":
        entered = stored and stored.submissions.filter(baseline=None).exists()
        context |= {"form": DataForm(track, period), "test_set": stored, "has_entries": entered}
        return render(request, "organising/data.html", context)
    context["form"] = form = DataForm(track, period, request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            files = form.files_chosen()
            base = track.test_sets.filter(
                phase=form.cleaned_data.get("copy_from") or period
            ).first()
            draft = data_uploads.read_draft(track, texts_of(base) if base else None, files)
            if previewed := request.POST.get("store"):
                with refusals_on(form):
                    shared_with = request.POST.getlist("shared_with")
                    data_uploads.store(viewer, track, period, draft, previewed, shared_with)
                    keep_spellings(track.test_sets.get(phase=period), files.references)
                    messages.success(request, _("The data is stored."))
                    tracks = reverse("organising:tracks", args=[viewer.task.slug])
                    return HttpResponseClientRedirect(tracks)
            context |= _preview(track, period, draft, stored)
    # Storing and its rehearsal may meet the same refusal.
    context["errors"] = list(dict.fromkeys(form.non_field_errors()))
    return render(request, "organising/preview.html", context)


def _preview(
    track: Track, phase: Phase, draft: Sentences, stored: TestSet | None
) -> dict[str, Any]:
    given, last = draft.given, len(draft.terms) - 1
    # The last sentence shows whether the files stay in step to their ends.
    previewed = [*range(min(PREVIEWED_SENTENCES - 1, last)), last]
    preview = data_uploads.preview(track, phase, draft, stored)
    return {
        "preview": preview,
        "changes": [(PART_NAMES[part], count) for part, count in (preview.changed or {}).items()],
        "shared_with": dict.fromkeys(overlap.other.phase.slug for overlap in preview.overlaps),
        "draft": draft,
        "fingerprint": data_uploads.fingerprint(draft, stored),
        "term_count": sum(map(len, draft.terms)),
        "entry_count": _entry_count(draft.glossary),
        "given_count": given and sum(map(len, given["terms"])) + _entry_count(given["glossary"]),
        "document_count": len(set(map(tuple, draft.documents or []))),
        "sentences": sentences.sentences_of(track, draft, previewed),
    }


def _entry_count(glossary: Glossary | None) -> int:
    return sum(map(len, glossary["lists"])) if glossary else 0


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    sentences.delete_data(viewer, test_set)
    messages.success(request, _("The data is deleted."))
    return redirect("organising:tracks", viewer.task.slug)


@organiser_view
def sentence_list(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    texts, faulty = texts_of(test_set), sentences.faulty_indexes(test_set)
    shown: Sequence[int] = faulty if "faults" in request.GET else range(test_set.length)
    if words := request.GET.get("q", "").strip():
        shown = sentences.mentioning(texts, words, shown)
    size = segments_per_page(test_set, SENTENCES_PER_PAGE)
    page: Page[Any] = Paginator(shown, size).get_page(request.GET.get("page"))
    page.object_list = sentences.sentences_of(test_set.track, texts, page.object_list)
    context = {"viewer": viewer, "test_set": test_set, "page": page, "faults": len(faulty)}
    return render(request, "organising/sentences.html", context)


@organiser_view
@in_turn
def correct(request: HttpRequest, viewer: Viewer, test_set: TestSet, number: int) -> HttpResponse:
    """A correction that leaves a fault is saved only once its warnings have been seen."""
    track, index = test_set.track, number - 1
    if not 0 <= index < test_set.length:
        raise Http404
    form = SentenceForm(track, texts_of(test_set), index, request.POST or None)
    context = {"viewer": viewer, "test_set": test_set, "number": number, "form": form}
    if form.is_valid():
        with refusals_on(form):
            require_unfrozen(viewer.task)
            correction = form.correction()
            warnings = correction.warnings(track, index)
            told = " ".join(map(str, warnings))
            if not told or told == request.POST.get("despite"):
                sentences.correct_sentence(viewer, test_set, index, *correction)
                messages.success(request, _("Saved. Any entries are being scored again."))
                # The query string holds the phase, and the list's filter and page.
                listed = reverse("organising:tracks_sentences", args=[viewer.task.slug, track.slug])
                return redirect(f"{listed}?{request.GET.urlencode()}#s{number}")
            context |= {"warnings": warnings, "told": told}
    return render(request, "organising/sentence_form.html", context)
