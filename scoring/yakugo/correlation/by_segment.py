"""Each metric against people on a track's rated segments, with intervals and paired tests."""

from itertools import combinations
from typing import Any

import numpy as np

from yakugo.correlation import measures
from yakugo.correlation.resampling import Resamples, drawn
from yakugo.correlation.results import MEASURES, Agreement, Lead, MetricAgreement
from yakugo.correlation.segments import RatedSegments
from yakugo.correlation.verdicts import verdict
from yakugo.metrics.arrays import Floats, Integers
from yakugo.metrics.domains import domain_lines, resampled_documents
from yakugo.metrics.significance import ALPHA, RESAMPLES, SEED

SEGMENTS_NEEDED = 20
MOST_UNITS = 500
"""More are dealt at random into this many, whose sums vary just as much when they are drawn."""


def agreements(rated: RatedSegments) -> list[Agreement]:
    """Over the whole track, and then in each domain."""
    if not (len(rated.segment) and rated.metrics):
        return []
    domains = domain_lines(rated.documents).items()
    parts = {name: rated.take(np.isin(rated.segment, lines)) for name, lines in domains}
    parts = {name: part for name, part in parts.items() if len(part.segment)}
    return [_agreement(*each) for each in ({"": rated} | (parts if len(parts) > 1 else {})).items()]


def _agreement(domain: str, rated: RatedSegments) -> Agreement:
    units, by_document = _units(rated)
    segments = len(np.unique(rated.segment))
    too_few = segments < SEGMENTS_NEEDED
    resamples = drawn(int(units.max()) + 1, 0 if too_few else RESAMPLES, SEED)
    figures = _figures(rated, units, np.insert(resamples.counts.astype(float), 0, 1, axis=1))
    metrics = []
    for name in rated.metrics:
        fields: dict[str, Any] = {}
        for measure, defined in figures.items():
            values = defined.get(name)
            fields[measure] = None if values is None else float(values[0])
            fields[f"{measure}_interval"] = (
                None if values is None else resamples.interval(values[1:])
            )
        metrics.append(MetricAgreement(name, **fields))
    pairs, verdicts = [], []
    for measure, defined in figures.items():
        if not too_few and len(defined) > 1:
            leads = _leads(measure, defined, resamples)
            separated = ((lead.a, lead.b) for lead in leads if lead.significant)
            verdicts.append(verdict(measure, {n: v[0] for n, v in defined.items()}, separated))
            pairs += leads
    return Agreement(
        rated.track,
        domain,
        systems=len(np.unique(rated.system)),
        segments=segments,
        n=len(rated.segment),
        by_document=by_document,
        too_few=too_few,
        metrics=metrics,
        pairs=pairs,
        verdicts=verdicts,
    )


def _units(rated: RatedSegments) -> tuple[Integers, bool]:
    """What each translation is drawn with, and whether that is its document or only its segment."""
    segments, units = np.unique(rated.segment, return_inverse=True)
    listed = [rated.documents[segment] for segment in segments]
    documents = resampled_documents(listed) if all(name for _, name in listed) else None
    if documents is not None:
        units = documents[units]
    dealt = np.random.default_rng(SEED).permutation(int(units.max()) + 1) % MOST_UNITS
    return dealt[units], documents is not None


def _figures(rated: RatedSegments, units: Integers, counts: Floats) -> dict[str, dict[str, Floats]]:
    """By measure and metric, for the sample and each resample. A constant score has none."""
    human, scores = rated.human.scores, [metric.scores for metric in rated.metrics.values()]
    varies = [np.ptp(human) > 0 and np.ptp(each) > 0 for each in scores]
    with np.errstate(all="ignore"):
        found: tuple[Any, ...] = (
            measures.pairwise_accuracies(rated, units, counts),
            measures.soft_pairwise_accuracies(rated, units, counts),
            [measures.kendall(human, each, units, counts) for each in scores],
            [measures.pearson(human, each, units, counts) for each in scores],
        )
    return {
        measure: {
            name: values
            for name, values, is_varied in zip(rated.metrics, rows, varies, strict=True)
            if is_varied and not np.isnan(values[0])
        }
        for measure, rows in zip(MEASURES, found, strict=True)
    }


def _leads(measure: str, figures: dict[str, Floats], resamples: Resamples) -> list[Lead]:
    leads = []
    for a, b in combinations(sorted(figures, key=lambda name: -figures[name][0]), 2):
        (difference,), differences = np.split(figures[a] - figures[b], [1])
        interval, p = resamples.interval(differences), resamples.p(differences)
        leads.append(Lead(measure, a, b, round(float(difference), 12), interval, p, p < ALPHA))
    return leads
