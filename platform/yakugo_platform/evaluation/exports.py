"""Rankings, ratings and correlations as files."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext

from yakugo.correlation.results import Correlations
from yakugo.metrics.catalog import METRICS
from yakugo.tables import Column, Row, interval_cells, to_csv, to_latex
from yakugo_platform.evaluation.models import Evaluation
from yakugo_platform.evaluation.samples import Sample
from yakugo_platform.evaluation.sources import left_out, ratings_of
from yakugo_platform.evaluation.standings import Standings
from yakugo_platform.evaluation.stored import Stored
from yakugo_platform.web.metrics import METRIC_TITLES
from yakugo_platform.web.plots import Point, scatter

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings

COEFFICIENTS = ("spearman", "pearson", "kendall")


def file_stem(evaluation: Evaluation) -> str:
    simulated = "-simulated" * evaluation.is_simulated
    return f"{evaluation.task.slug}-{evaluation.test_set.track.slug}{simulated}"


def counted_ratings(evaluation: Evaluation) -> "Ratings":
    """Without the annotators that the ranking leaves out, so that `yakugo rank` gives the same."""
    ratings = ratings_of(evaluation)
    if evaluation.campaign:
        excluded = left_out(evaluation)
    else:
        excluded = [each["name"] for each in evaluation.annotators if each["excluded"]]
    return ratings.take(~ratings.annotator.among(excluded)) if excluded else ratings


def ranking_csv(standings: Standings) -> str:
    ranking = standings.ranking()
    return to_csv(ranking.CSV_KEYS, ranking.rows())


def ranking_json(standings: Standings) -> str:
    evaluation, figures = standings.evaluation, standings.ranking().to_json()
    return _json(
        {"name": evaluation.name, "simulated": evaluation.is_simulated}
        | {key: figures[key] for key in ("method", "pair", "systems", "pairs", "agreement")}
    )


def ranking_latex(standings: Standings) -> str:
    ranking = standings.ranking()
    comment = "% Simulated ratings\n" * standings.evaluation.is_simulated
    return comment + to_latex(ranking.COLUMNS, ranking.rows())


RANKING_EXPORTS: dict[str, Callable[[Standings], str]] = {
    "csv": ranking_csv,
    "json": ranking_json,
    "tex": ranking_latex,
}


def metric_title(key: str) -> str:
    if (rate := key.removeprefix("negated_")) != key and rate in METRICS:
        return gettext("{metric}, negated").format(metric=METRIC_TITLES[rate])
    return str(METRIC_TITLES.get(key, key))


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
    figures = [name + end for name in COEFFICIENTS for end in ("", "_low", "_high")]
    return to_csv(["track", "name", "n", "too_few", *figures], _metric_rows(sample, result))


def correlation_json(sample: Sample, result: Stored) -> str:
    return _json({"human": sample.human_title, **result, "systems": list(map(vars, sample.shown))})


def correlation_latex(sample: Sample, result: Stored) -> str:
    metric, *figures = Correlations.COLUMNS
    columns = [Column("track", "Track"), replace(metric, key="title"), *figures]
    return f"% {' '.join(sample.human_title.split())}\n" + to_latex(
        columns, _metric_rows(sample, result)
    )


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


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
