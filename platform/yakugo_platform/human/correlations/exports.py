"""Correlations as files."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import override

from yakugo.correlation.results import Agreement, Correlations, agreement_rows, with_interval_cells
from yakugo.correlation.segments import LABELS
from yakugo.tables import Column, Row, to_csv, to_latex
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations import by_segment
from yakugo_platform.human.correlations.computing import everything
from yakugo_platform.human.correlations.samples import Sample
from yakugo_platform.human.rankings.archive import Files
from yakugo_platform.human.rankings.stored import Stored, as_json
from yakugo_platform.web.plots import Point, scatter


def _metric_rows(sample: Sample, result: Stored) -> list[Row]:
    parts: list[Stored] = [result | {"name": " + ".join(sample.tracks)}, *result["tracks"]]
    return [
        with_interval_cells(metric)
        | {"track": part["name"], "cluster": number, "title": sample.title(metric["name"])}
        for number, part in enumerate(parts)
        for metric in part["metrics"]
    ]


def correlation_csv(sample: Sample, result: Stored) -> str:
    return to_csv(Correlations.CSV_KEYS, _metric_rows(sample, result))


def as_data(sample: Sample, result: Stored) -> Stored:
    about = {"human": sample.human_title, "caveats": sample.caveats}
    return about | result | {"systems": list(map(vars, sample.shown))}


def _comment(sample: Sample) -> str:
    return " ".join([sample.human_title, *sample.caveats])


def correlation_json(sample: Sample, result: Stored) -> str:
    return as_json(as_data(sample, result))


def correlation_latex(sample: Sample, result: Stored) -> str:
    metric, *figures = Correlations.COLUMNS
    columns = [Column("track", "Track"), replace(metric, key="title"), *figures]
    with override("en"):  # As its headings are, so that it needs no Japanese font.
        return to_latex(columns, _metric_rows(sample, result), _comment(sample))


def segment_csv(sample: Sample, result: Stored) -> str:
    return to_csv(Agreement.CSV_KEYS, agreement_rows(result["by_segment"], "metrics"))


def segment_tests_csv(sample: Sample, result: Stored) -> str:
    return to_csv(Agreement.PAIR_KEYS, agreement_rows(result["by_segment"], "pairs"))


def segment_latex(sample: Sample, result: Stored) -> str:
    rows = agreement_rows(result["by_segment"], "metrics")
    columns = [Column("track", "Track")]
    columns += [Column("domain", "Domain")] * any(row["domain"] for row in rows)
    with override("en"):
        titled = [row | {"name": sample.title(row["name"])} for row in rows]
        return to_latex([*columns, *Agreement.COLUMNS], titled, _comment(sample))


def translations_csv(viewer: Viewer, sample: Sample) -> str:
    """Each rated translation's scores, from the ratings as they are now."""
    viewer.require_organiser()
    rows = [
        row | {"track": sample.track_of(each.evaluation)}
        for each in sample.rankings
        for rated in by_segment.translations(each.evaluation, [sample.human]).values()
        for row in rated.rows()
    ]
    return to_csv([*LABELS, "human", *sample.metrics], rows)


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
SEGMENT_EXPORTS: dict[str, Callable[[Sample, Stored], str]] = {
    "by-segment.csv": segment_csv,
    "by-segment.tex": segment_latex,
    "by-segment-tests.csv": segment_tests_csv,
}


def exports_of(result: Stored) -> dict[str, Callable[[Sample, Stored], str]]:
    return CORRELATION_EXPORTS | (SEGMENT_EXPORTS if result["by_segment"] else {})


def plot_parts(sample: Sample, metric: str) -> tuple[list[Point], str, str, list[str]]:
    """The points, the two axes' titles and the legend."""
    tracks = sample.tracks
    points = [
        Point(score, point.human, point.name, tracks.index(point.track))
        for point in sample.shown
        if (score := point.metrics.get(metric)) is not None and point.human is not None
    ]
    return points, sample.title(metric), sample.human_title, tracks if len(tracks) > 1 else []


def plot(sample: Sample, metric: str) -> str:
    return scatter(*plot_parts(sample, metric))


def correlation_files(viewer: Viewer, sample: Sample) -> Files:
    if not sample.points:
        return
    result = everything(viewer, sample)
    for name, export in exports_of(result).items():
        yield name, export(sample, result)
    for metric in sample.metrics:
        yield f"{metric}.svg", plot(sample, metric)
