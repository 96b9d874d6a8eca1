"""Estimating a campaign's sample, and then opening it."""

from dataclasses import fields, replace
from statistics import fmean
from typing import Any

from yakugo.messages import InputError, Progress
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import REFERENCE
from yakugo_platform.doubts.estimating import scores_of
from yakugo_platform.estimation.heads import head_for
from yakugo_platform.estimation.models import Opening
from yakugo_platform.tasks.texts import texts_of


def choices_of(design: Design) -> dict[str, Any]:
    choices = {each.name: getattr(design, each.name) for each in fields(design)}
    del choices["test_set"]
    return choices | {"submissions": [entry.pk for entry in design.submissions]}


def estimate_and_open(opening: Opening, progress: Progress) -> None:
    design, viewer = _design(opening), Viewer(opening.requested_by, opening.test_set.track.task)
    design = replace(design, estimates=_estimates(design, progress))
    with viewer.organising():
        progress(1, 1)  # Raises if it was cancelled, or taken over, meanwhile.
        waiting = Opening.objects.filter(pk=opening.pk, campaign=None)
        if not waiting.exists():
            return
        if not waiting.filter(test_set__revision=opening.test_set.revision).exists():
            raise InputError("The test set was changed meanwhile. Try again.")
        waiting.update(campaign=start_campaign(viewer, opening.name, design))


def _design(opening: Opening) -> Design:
    ids = opening.choices["submissions"]
    entries = opening.test_set.submissions.select_related("team").in_bulk(ids)
    if len(entries) < len(ids):
        raise InputError("One of these systems has just been deleted. Choose again.")
    return Design(
        opening.test_set, **opening.choices | {"submissions": list(map(entries.get, ids))}
    )


def _estimates(design: Design, progress: Progress) -> dict[int, float]:
    """Each sampled sentence's mean over the entries, so that no one of them decides its place."""
    sample, sources = design.assessment.plan(design, 1).sentences, texts_of(design.test_set).sources
    outputs = [lines for name, lines in design.outputs.items() if name != REFERENCE]
    pairs = [(sources[index], lines[index]) for index in sample for lines in outputs]
    track = design.test_set.track
    scores = iter(scores_of(track, head_for(track), pairs, progress))
    return {index: fmean(next(scores) for _ in outputs) for index in sample}
