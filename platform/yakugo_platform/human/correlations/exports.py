"""Correlations as files."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext, override

from yakugo.correlation.results import COEFFICIENTS, Correlations
from yakugo.metrics.catalog import METRICS
from yakugo.tables import Column, Row, interval_cells, to_csv, to_latex
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations.computing import complete, correlation_of
from yakugo_platform.human.correlations.samples import Sample
from yakugo_platform.human.rankings.archive import Files
from yakugo_platform.human.rankings.stored import Stored, as_json
from yakugo_platform.web import metrics
from yakugo_platform.web.plots import Point, scatter


def metric_title(key: str) -> str:
    if (rate := key.removeprefix("negated_")) != key and rate in METRICS:
        return gettext("{metric}, negated").format(metric=metrics.metric_title(rate))
    return metrics.metric_title(key) if key in METRICS else key


def _metric_rows(sample: Sample, result: Stored) -> list[Row]:
    parts: list[Stored] = [result | {"name": " + ".join(sample.tracks)}, *result["tracks"]]
    return [
        metric
        | {"track": part["name"], "cluster": number, "title": metric_title(metric["name"])}
        | {
            key: cell
            for name in COEFFICIENTS
            for key, cell in interval_cells(name, metric[f"{name}_interval"], 3).items()
        }
        for number, part in enumerate(parts)
        for metric in part["metrics"]
    ]


def correlation_csv(sample: Sample, result: Stored) -> str:
    return to_csv(Correlations.CSV_KEYS, _metric_rows(sample, result))


def correlation_json(sample: Sample, result: Stored) -> str:
    return as_json(
        {"human": sample.human_title, **result, "systems": list(map(vars, sample.shown))}
    )


def correlation_latex(sample: Sample, result: Stored) -> str:
    metric, *figures = Correlations.COLUMNS
    columns = [Column("track", "Track"), replace(metric, key="title"), *figures]
    with override("en"):  # As its headings are, so that it needs no Japanese font.
        return to_latex(columns, _metric_rows(sample, result), sample.human_title)


def points_csv(sample: Sample, result: Stored) -> str:
    """The table that `yakugo correlate --human human` reads."""
    own = ("system", "track", "human")
    titles = {key: f"{key} (metric)" if key.lower() in own else key for key in sample.metrics}
    rows = (
        dict(zip(own, (point.name, point.track, point.human), strict=True))
        | {titles[key]: score for key, score in point.metrics.items()}
        for point in sample.shown
    )
    return to_csv([*own, *titles.values()], rows)


CORRELATION_EXPORTS: dict[str, Callable[[Sample, Stored], str]] = {
    "correlations.csv": correlation_csv,
    "correlations.json": correlation_json,
    "correlations.tex": correlation_latex,
    "points.csv": points_csv,
}


def plot_parts(sample: Sample, metric: str) -> tuple[list[Point], str, str, list[str]]:
    """The points, the two axes' titles and the legend."""
    tracks = sample.tracks
    points = [
        Point(score, point.human, point.name, tracks.index(point.track))
        for point in sample.shown
        if (score := point.metrics.get(metric)) is not None and point.human is not None
    ]
    return points, metric_title(metric), sample.human_title, tracks if len(tracks) > 1 else []


def plot(sample: Sample, metric: str) -> str:
    return scatter(*plot_parts(sample, metric))


def correlation_files(viewer: Viewer, sample: Sample) -> Files:
    if not sample.points:
        return
    result = complete(correlation_of(viewer.task, sample))
    for name, export in CORRELATION_EXPORTS.items():
        yield name, export(sample, result)
    for metric in sample.metrics:
        yield f"{metric}.svg", plot(sample, metric)
