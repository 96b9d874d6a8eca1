from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from yakugo_platform.access import Viewer
from yakugo_platform.organising import data_uploads, sentences
from yakugo_platform.organising.data_forms import DataForm, SentenceForm
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.forms import received, refusals_on
from yakugo_platform.web.views import organiser_view

PREVIEWED_SENTENCES = 3
SENTENCES_PER_PAGE = 25
SPARE_TERM_ROWS = 2


@organiser_view
def upload(request: HttpRequest, viewer: Viewer, slug: str, phase: str) -> HttpResponse:
    """The form stays in the browser with its files, and sends them again to have them stored."""
    track = get_object_or_404(viewer.task.tracks, slug=slug)
    period = get_object_or_404(viewer.task.phases, slug=phase)
    context: dict[str, Any] = {"viewer": viewer, "track": track, "phase": period}
    if request.method != "POST":
        context["form"] = DataForm(track, period)
        context["test_set"] = track.test_sets.filter(phase=period).first()
        return render(request, "organising/data.html", context)
    context["form"] = form = DataForm(track, period, request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            draft = _read(track, period, form.cleaned_data)
            if request.POST.get("store") == data_uploads.fingerprint(draft):
                set_texts(track, period, draft, viewer.account)
                messages.success(request, _("The data is stored."))
                tracks = reverse("organising:tracks", args=[viewer.task.slug])
                return HttpResponseClientRedirect(tracks)
            context |= _preview(track, period, draft)
    return render(request, "organising/preview.html", context)


def _read(track: Track, phase: Phase, fields: dict[str, Any]) -> Texts:
    base = track.test_sets.filter(phase=fields.get("copy_from") or phase).first()
    source, terms = (fields[name] and received(fields[name]) for name in ("source", "terms"))
    references = list(map(received, fields["references"]))
    kept = texts_of(base) if base else None
    return data_uploads.read_draft(track, kept, source, references, terms, fields["encoding"])


def _preview(track: Track, phase: Phase, draft: Texts) -> dict[str, Any]:
    read = sentences.sentences_of(track, draft)
    return {
        "preview": data_uploads.preview(track, phase, draft),
        "draft": draft,
        "fingerprint": data_uploads.fingerprint(draft),
        "term_count": sum(map(len, draft.terms)),
        # The last sentence shows whether the files stay in step to their ends.
        "sentences": read[:-1][: PREVIEWED_SENTENCES - 1] + read[-1:],
    }


@require_POST
@organiser_view
def delete(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    sentences.delete_data(viewer, test_set)
    return redirect("organising:tracks", viewer.task.slug)


@organiser_view
def sentence_list(request: HttpRequest, viewer: Viewer, test_set: TestSet) -> HttpResponse:
    every = sentences.sentences_of(test_set.track, texts_of(test_set))
    faulty = [sentence for sentence in every if sentence.has_fault]
    shown = faulty if "faults" in request.GET else every
    if words := request.GET.get("q", "").strip():
        shown = [sentence for sentence in shown if sentence.mentions(words)]
    page = Paginator(shown, SENTENCES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"viewer": viewer, "test_set": test_set, "page": page, "faults": len(faulty)}
    return render(request, "organising/sentences.html", context)


@organiser_view
def correct(request: HttpRequest, viewer: Viewer, test_set: TestSet, number: int) -> HttpResponse:
    track, texts, index = test_set.track, texts_of(test_set), number - 1
    if not 0 <= index < test_set.length:
        raise Http404
    references = [lines[index] for lines in texts.references]
    form = SentenceForm(track, texts.sources[index], references, request.POST or None)
    rows = sentences.term_rows(track, texts, index)
    if form.is_bound:
        typed = request.POST.getlist("source_term"), request.POST.getlist("term")
        rows = list(zip_longest(*typed, fillvalue=""))
    if form.is_valid():
        lines = [form.cleaned_data[name] for name in form.references]
        with refusals_on(form):
            source = form.cleaned_data["source"]
            sentences.correct_sentence(viewer, test_set, index, source, lines, rows)
            messages.success(request, _("Saved. Any entries are being scored again."))
            # The query string holds the phase, and the list's filter and page.
            listed = reverse("organising:tracks_sentences", args=[viewer.task.slug, track.slug])
            return redirect(f"{listed}?{request.GET.urlencode()}#s{number}")
    context = {
        "viewer": viewer,
        "test_set": test_set,
        "number": number,
        "form": form,
        "rows": [row for row in rows if any(row)] + [("", "")] * SPARE_TERM_ROWS,
        "has_pairs": texts.term_pairs is not None,
    }
    return render(request, "organising/sentence_form.html", context)
