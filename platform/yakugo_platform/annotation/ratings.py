"""A campaign's scores, as the library takes them."""

import hashlib
import json
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Sum
from django.db.models.fields.json import KT

from yakugo.ratings.labels import Labels
from yakugo.ratings.model import Ratings
from yakugo.ratings.offsets import spans_cell
from yakugo_platform.annotation.models import Annotator, Batch, Campaign, Item, References
from yakugo_platform.annotation.registry import PROTOCOLS

# Not the whole content, which may hold many sentences of context.
_DETAILS: tuple[Any, ...] = ("data", KT("content__text"), KT("content__source"), "damage")
_ANSWERS_BY = """
    SELECT annotator.name, batch.number, item.systems, item.sentence, item.kind, item.score,
        CASE WHEN item.damage IS NOT NULL THEN CAST(item.data AS text) END,
        CASE WHEN item.damage IS NOT NULL THEN CAST(item.content AS text) END,
        CAST(item.damage AS text)
    FROM annotation_annotator annotator
    JOIN annotation_batch batch ON batch.annotator_id = annotator.id
    JOIN annotation_item item ON item.batch_id = batch.id
    WHERE annotator.id = %s AND item.score IS NOT NULL
"""


def ratings_of(campaign: Campaign) -> Ratings:
    """Everyone's ratings, controls included. A segment is a line of the test set, from 1."""
    ratings = _ratings_in(campaign)
    kept = References.objects.filter(campaign=campaign).values_list("documents", flat=True)
    if documents := kept.first():
        of_line = defaultdict(lambda: ("", ""), {str(n): d for n, d in enumerate(documents, 1)})
        ratings = replace(
            ratings,
            domain=ratings.segment.renamed(lambda line: of_line[line][0]),
            document=ratings.segment.renamed(lambda line: of_line[line][1]),
        )
    return replace(ratings, pair=campaign.test_set.track.pair)


def ratings_by(campaign: Campaign, annotator_id: int) -> Ratings:
    """Just what their reliability test reads, as they wait for it: only degraded copies' spans."""
    with connection.cursor() as cursor:
        cursor.execute(_ANSWERS_BY, [annotator_id])
        columns = zip(*cursor.fetchall(), strict=True)
    name, batch, systems, sentence, kind, score, data, content, damage = columns
    return Ratings(
        annotator=Labels.of(name),
        system=Labels.of(systems),
        segment=Labels.of(sentence),
        kind=Labels.of(kind),
        score=np.array(score, float),
        id=Labels.constant("", len(score)),
        start=np.zeros(len(score)),
        end=np.zeros(len(score)),
        batch=Labels.of(batch),
        spans=Labels.of(data, lambda cell: spans_cell(json.loads(cell)["spans"]) if cell else ""),
        text=Labels.of(content, lambda cell: json.loads(cell)["text"] if cell else ""),
        damage=Labels.of(damage, lambda cell: _damage_cell(json.loads(cell or "null"))),
        scale=PROTOCOLS[campaign.protocol].scale,
    )


def left_out(campaign: Campaign) -> list[Annotator]:
    """Those whose ratings do not count, by their test or by an organiser's ruling."""
    return [annotator for annotator in campaign.annotators.all() if annotator.is_left_out]


def revision(campaign: Campaign) -> str:
    """Changes whenever the ratings do, or who is left out. It reads no ratings."""
    return revisions([campaign.pk])[campaign.pk]


def revisions(campaign_ids: list[int]) -> dict[int, str]:
    """Each campaign's `revision`, in two queries for them all."""
    batches = Batch.objects.filter(campaign__in=campaign_ids)
    saves = dict(batches.values_list("campaign").annotate(Sum("saves")))
    excluded: dict[int, list[int]] = {pk: [] for pk in campaign_ids}
    for annotator in Annotator.objects.filter(campaign__in=campaign_ids):
        if annotator.is_left_out:
            excluded[annotator.campaign_id].append(annotator.pk)
    return {
        pk: hashlib.sha256(repr((saves.get(pk, 0), excluded[pk])).encode()).hexdigest()[:32]
        for pk in campaign_ids
    }


def _ratings_in(campaign: Campaign) -> Ratings:
    batches = campaign.batches.all()
    taken = batches.exclude(annotator=None).values_list("pk", "annotator__name", "number")
    names = {pk: (name, str(number)) for pk, name, number in taken}
    fields = ("batch_id", "systems", "sentence", "kind", "score", "pk", "answered_at", "seconds")
    protocol = PROTOCOLS[campaign.protocol]
    details = _DETAILS if protocol.has_spans or protocol.has_edits else ()
    rated = Item.objects.filter(batch__in=batches, score__isnull=False)
    # A batch that was taken between the two queries waits for the next reading.
    rows = [row for row in rated.values_list(*fields, *details) if row[0] in names]
    batch, systems, sentence, kind, score, ids, end, seconds = (
        [row[index] for row in rows] for index in range(len(fields))
    )
    answers = Ratings(
        annotator=Labels.of(batch, lambda pk: names[pk][0]),
        system=Labels.of(systems),
        segment=Labels.of(sentence, lambda index: str(index + 1)),
        kind=Labels.of(kind),
        score=np.array(score, float),
        id=Labels(list(map(str, ids)), np.arange(len(ids))),
        start=np.subtract(end, seconds),
        end=np.array(end, float),
        batch=Labels.of(batch, lambda pk: names[pk][1]),
        scale=protocol.scale,
    )
    if details:
        data, text, source, damage = ([row[index] for row in rows] for index in range(-4, 0))
        own = _spans(data, damage) if protocol.has_spans else _edits(data)
        answers = replace(answers, text=Labels.of(text), source=Labels.of(source), **own)
    return _row_for_each_system(answers)


def _spans(data: list[Any], damage: list[Any]) -> dict[str, Any]:
    return {
        "spans": Labels.of([spans_cell(each["spans"]) for each in data]),
        "damage": Labels.of(list(map(_damage_cell, damage))),
    }


def _damage_cell(ends: list[int] | None) -> str:
    return "-".join(map(str, ends or ()))


def _edits(data: list[Any]) -> dict[str, Any]:
    names = ("edited", "grade", "keystrokes")
    return {name: Labels.of([each.get(name, "") for each in data]) for name in names}


def _row_for_each_system(answers: Ratings) -> Ratings:
    writers = [joined.split("\n") for joined in answers.system.names]
    counts = np.array([len(names) for names in writers], np.intp)
    starts, copies = np.cumsum(counts) - counts, counts[answers.system.codes]
    rows = np.repeat(np.arange(len(answers)), copies)
    nth = np.arange(len(rows)) - (np.cumsum(copies) - copies)[rows]
    systems = Labels.of([name for names in writers for name in names])
    places = starts[answers.system.codes[rows]] + nth
    return replace(answers.take(rows), system=systems.take(places))
