from collections import Counter
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from yakugo.ratings.scale import HTER
from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.human.models import Tag
from yakugo_platform.human.rankings.exports import file_stem
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.lookups import (
    evaluation_context,
    find_evaluation,
    find_standings,
)
from yakugo_platform.human.rankings.offers import may_change
from yakugo_platform.human.rankings.visible import RatedSystem, Standings, standings_of
from yakugo_platform.human.review import causes, edits, spans
from yakugo_platform.human.review.paging import page_from
from yakugo_platform.web.views import download, organiser_view


@organiser_view
def page(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evaluation = find_evaluation(viewer, pk)
    context = evaluation_context(request, viewer, evaluation)
    found = standings_of(viewer, [evaluation])
    if found and found[0].systems:
        system, wanted = _system(request, found[0]), request.GET.get("cause", "")
        sentences = causes.rated_sentences(evaluation, system.name)
        tagged = causes.causes_of(evaluation, system.name)
        places = [
            n for n, s in enumerate(sentences) if wanted in ("", tagged.get(s.segment, "none"))
        ]
        if found[0].scale == HTER:
            kind, marks = request.GET.get("edits", ""), spans.marks_of(evaluation, system.name)
            places = [
                n for n in places if edits.is_of_kind(marks.get(sentences[n].segment, []), kind)
            ]
            context |= {"kinds": edits.KINDS, "kind": kind}
        start = request.GET.get("from", "")[:9]
        page = page_from(places, int(start) if start.isdecimal() else 0)
        context |= _listing(found[0], system, [sentences[place] for place in page.places])
        context |= {"wanted": wanted, "page": page, "may_change": may_change(viewer)}
    return render(request, "human/review.html", context)


@require_POST
@organiser_view
def tag(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    standings = find_standings(viewer, pk)
    evaluation, system = standings.evaluation, _system(request, standings)
    segment, cause = request.POST.get("segment", ""), request.POST.get("cause", "")
    is_saved = causes.set_cause(
        viewer, evaluation, system.name, segment, cause, request.POST.get("shown")
    )
    clash = gettext("Somebody changed this tag after you opened the page, so theirs stays.")
    if "HX-Request" not in request.headers:
        if is_saved:
            messages.success(request, gettext("The tag is saved."))
        else:
            messages.warning(request, clash)
        return redirect(f"{evaluation.url('human:review')}?{request.GET.urlencode()}")
    sentence = causes.rated_sentence(evaluation, system.name, segment)
    context = {"viewer": viewer, "evaluation": evaluation, "may_change": may_change(viewer)}
    context |= {"clash": not is_saved and clash} | _listing(standings, system, [sentence])
    return render(request, "human/tagged.html", context)


def _system(request: HttpRequest, standings: Standings) -> RatedSystem:
    """The one that the address names, or else the best but for the reference."""
    for system in sorted(standings.systems, key=lambda system: system.is_reference):
        if request.GET.get("system", system.name) == system.name:
            return system
    raise Http404


def _listing(
    standings: Standings, system: RatedSystem, sentences: list[causes.RatedSentence]
) -> dict[str, Any]:
    tagged = causes.causes_of(standings.evaluation, system.name)
    lines = segment_lines(standings.evaluation)
    cards = causes.cards(standings.evaluation, system, [lines.get(s.segment) for s in sentences])
    marks = spans.marks_of(standings.evaluation, system.name)
    is_edited, language = (
        standings.scale == HTER,
        standings.evaluation.test_set.track.target_language,
    )
    shown = partial(edits.shown, language=language) if is_edited else spans.shown
    return _counts(standings) | {
        "answers_template": "human/post_edits.html" if is_edited else "human/marks.html",
        "digits": standings.scale.digits,
        "has_texts": any(answer["text"] for answers in marks.values() for answer in answers),
        "has_lines": bool(lines),
        "system": system,
        "systems": standings.systems,
        "causes": Tag.Cause.choices,
        "sentences": [
            (s, card, tagged.get(s.segment), list(map(shown, marks.get(s.segment, []))))
            for s, card in zip(sentences, cards, strict=True)
        ],
    }


def _counts(standings: Standings) -> dict[str, Any]:
    counts = causes.cause_counts(standings.evaluation)
    total = sum(counts.values(), Counter())
    return {
        "counts": [
            (
                system,
                counts[system.name].total(),
                [(cause, counts[system.name][cause]) for cause in Tag.Cause.values],
            )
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
