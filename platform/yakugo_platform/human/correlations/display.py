"""Correlations arranged for the templates."""

from itertools import combinations

from django.utils.translation import gettext

from yakugo.correlation.results import FIGURES, MEASURES
from yakugo.correlation.verdicts import Verdict
from yakugo_platform.human.correlations.by_segment import Track
from yakugo_platform.human.correlations.samples import Sample
from yakugo_platform.human.rankings.display import Rows, bar
from yakugo_platform.human.rankings.stored import Stored

SHOWN = ("segment_kendall", "segment_pearson", "soft_pairwise_accuracy", "pairwise_accuracy")
"""The measures by segment. The first orders the metrics."""


def metric_rows(sample: Sample, result: Stored) -> Rows:
    """Each metric's pooled figures, the best first, with each track's beside them."""
    rows = [
        metric
        | {
            "title": sample.title(metric["name"]),
            "bar": bar(metric["spearman"], metric["spearman_interval"], -1, 1),
            "tracks": [track["metrics"][index] for track in result["tracks"]],
        }
        for index, metric in enumerate(result["metrics"])
    ]
    return _best_first(rows, "spearman")


def metric_tests(sample: Sample, result: Stored) -> Rows:
    """The paired tests, those of the best metrics first."""
    places = {row["name"]: n for n, row in enumerate(_best_first(result["metrics"], "spearman"))}
    pairs = sorted(result["pairs"], key=lambda pair: (places[pair["a"]], places[pair["b"]]))
    return [pair | {"a": sample.title(pair["a"]), "b": sample.title(pair["b"])} for pair in pairs]


def verdicts(sample: Sample, result: Stored) -> list[tuple[str, str]]:
    """Each conclusion once, after the titles of the measures that come to it."""
    titles: dict[str, list[str]] = {}
    for stored in result["verdicts"]:
        text = " ".join(each.render(gettext) for each in Verdict(**stored).messages(sample.title))
        titles.setdefault(text, []).append(gettext((FIGURES | MEASURES)[stored["measure"]]))
    return [(", ".join(measures), text) for text, measures in titles.items()]


def segment_table(sample: Sample, track: Track, domain: str) -> Stored:
    about = {"track": track.name, "is_known": track.is_known, "decimals": track.decimals}
    if not (part := next((part for part in track.parts if part["domain"] == domain), None)):
        return about
    in_order = sorted(part["verdicts"], key=lambda each: SHOWN.index(each["measure"]))
    leading = {(v["measure"], name) for v in in_order for name in (v["best"], *v["rivals"])}
    metrics = _best_first(part["metrics"], SHOWN[0])
    rows = [
        (
            sample.title(metric["name"]),
            [
                (
                    metric[key],
                    metric[f"{key}_interval"],
                    "strong" * ((key, metric["name"]) in leading),
                )
                for key in SHOWN
            ],
        )
        for metric in metrics
    ]
    return (
        part
        | about
        | {
            "titles": [gettext(MEASURES[key]) for key in SHOWN],
            "rows": rows,
            "verdicts": verdicts(sample, {"verdicts": in_order}),
            "tests": _segment_tests(sample, metrics, part["pairs"], track.decimals),
        }
    )


def _segment_tests(sample: Sample, metrics: Rows, pairs: Rows, decimals: int) -> list[tuple]:
    """A row for each pair of metrics, with the first's lead by each measure, its p and verdict."""
    cells = {
        (pair["measure"], pair[first], pair[second]): (
            f"{sign * pair['difference']:z.{decimals}f}",
            f"{max(pair['p'], 10**-decimals):.{decimals}f}",
            pair["significant"],
        )
        for pair in pairs
        for first, second, sign in (("a", "b", 1), ("b", "a", -1))
    }
    titles = {metric["name"]: sample.title(metric["name"]) for metric in metrics}
    return [
        (titles[a], titles[b], [cells.get((key, a, b), ("", "", False)) for key in SHOWN])
        for a, b in combinations(titles, 2)
        if (SHOWN[0], a, b) in cells
    ]


def _best_first(rows: Rows, key: str) -> Rows:
    return sorted(rows, key=lambda row: (row[key] is None, -(row[key] or 0)))
