"""Correlations arranged for the templates."""

from yakugo_platform.human.correlations.exports import metric_title
from yakugo_platform.human.rankings.display import Rows, bar
from yakugo_platform.human.rankings.stored import Stored


def metric_rows(result: Stored) -> Rows:
    """Each metric's pooled figures, the best first, with each track's beside them."""
    rows = [
        metric
        | {
            "title": metric_title(metric["name"]),
            "bar": bar(metric["spearman"], metric["spearman_interval"], -1, 1),
            "tracks": [track["metrics"][index] for track in result["tracks"]],
        }
        for index, metric in enumerate(result["metrics"])
    ]
    return sorted(rows, key=lambda row: (row["spearman"] is None, -(row["spearman"] or 0)))


def metric_tests(result: Stored) -> Rows:
    """The paired tests, those of the best metrics first."""
    places = {row["name"]: place for place, row in enumerate(metric_rows(result))}
    pairs = sorted(result["pairs"], key=lambda pair: (places[pair["a"]], places[pair["b"]]))
    return [pair | {"a": metric_title(pair["a"]), "b": metric_title(pair["b"])} for pair in pairs]
