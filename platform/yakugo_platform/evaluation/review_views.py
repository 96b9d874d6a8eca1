from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.evaluation import review
from yakugo_platform.evaluation.exports import file_stem
from yakugo_platform.evaluation.lookups import find_evaluation
from yakugo_platform.evaluation.models import Tag
from yakugo_platform.evaluation.standings import Standings, standings_of
from yakugo_platform.web.views import download, organiser_view

SENTENCES_PER_PAGE = 20


@organiser_view
def page(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    found = standings_of(viewer, [evaluation])
    context: dict[str, Any] = {"viewer": viewer, "evaluation": evaluation}
    if not (found and found[0].systems):
        return render(request, "evaluation/review.html", context)
    standings = found[0]
    by_name = {system.name: system for system in standings.systems}
    system = by_name.get(request.GET.get("system", standings.systems[0].name))
    if system is None:
        raise Http404
    if request.method == "POST":
        segment, cause = request.POST.get("segment", ""), request.POST.get("cause", "")
        review.set_cause(viewer, evaluation, system.name, segment, cause)
        if "HX-Request" not in request.headers:
            return redirect(request.get_full_path())

    causes, wanted = review.causes_of(evaluation, system.name), request.GET.get("cause", "")
    sentences = review.rated_sentences(evaluation, system.name)
    if request.method == "POST":
        sentences = [sentence for sentence in sentences if sentence.segment == segment]
    elif wanted:
        sentences = [s for s in sentences if causes.get(s.segment, "none") == wanted]
    page = Paginator(sentences, SENTENCES_PER_PAGE).get_page(request.GET.get("page"))
    cards = review.cards(evaluation, system, list(page))
    context |= _counts(standings) | {
        "system": system,
        "systems": standings.systems,
        "causes": Tag.Cause.choices,
        "wanted": wanted,
        "page": page,
        "sentences": [
            (s, card, causes.get(s.segment)) for s, card in zip(page, cards, strict=True)
        ],
    }
    is_reply = request.method == "POST"
    return render(request, f"evaluation/{'tagged' if is_reply else 'review'}.html", context)


def _counts(standings: Standings) -> dict[str, Any]:
    counts = review.cause_counts(standings.evaluation)
    total = sum(counts.values(), Counter())
    return {
        "counts": [
            (system, [(cause, counts[system.name][cause]) for cause in Tag.Cause.values])
            for system in standings.systems
            if system.name in counts
        ],
        "totals": [(label, total[cause]) for cause, label in Tag.Cause.choices],
    }


@organiser_view
def tags_file(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation, keys = find_evaluation(viewer, pk), ("system", "segment", "cause")
    rows = evaluation.tags.order_by("system", "pk").values(*keys)
    return download(to_csv(keys, rows), f"{file_stem(evaluation)}-error-review.csv")
