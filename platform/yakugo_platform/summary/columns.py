"""The summary's columns: groups over metrics over tracks, in parts that fit a page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext

from yakugo.metrics.catalog import METRICS
from yakugo_platform.leaderboard.exports import axis_title
from yakugo_platform.summary.table import Summary
from yakugo_platform.web.metrics import metric_title


@dataclass(frozen=True)
class Figures:
    """One metric, in one track or as a group's mean."""

    group: str
    metric: str
    track: str | None
    title: str
    digits: int
    values: list[float | None]
    """One for each of the summary's entrants."""

    @property
    def key(self) -> str:
        return f"{self.track}: {self.metric}" if self.track else f"{self.group}: mean {self.metric}"

    @property
    def best(self) -> float | None:
        metric = METRICS[self.metric]
        known = [value for value in self.values if value is not None and metric.can_rank]
        return (max if metric.higher_is_better else min)(known, default=None)


def figure_columns(summary: Summary) -> list[Figures]:
    groups = [(group.name, group.tracks, True) for group in summary.layout.groups]
    grouped = {slug for _, slugs, _ in groups for slug in slugs}
    groups.append((gettext("Other tracks"), [s for s in summary.tracks if s not in grouped], False))
    return [
        column
        for name, slugs, has_mean in groups
        for metric in summary.layout.metrics
        for column in _block(summary, name, slugs, metric, has_mean)
    ]


def _block(
    summary: Summary, group: str, slugs: list[str], metric: str, has_mean: bool
) -> Iterator[Figures]:
    digits = summary.digits_of(metric)
    tracks = [summary.tracks[slug] for slug in slugs]
    reporting = [track for track in tracks if metric in track.metric_keys]
    if has_mean and len(reporting) == len(tracks) > 1:
        means = [summary.mean(each, slugs, metric) for each in summary.entrants]
        yield Figures(group, metric, None, gettext("Mean"), digits, means)
    # Under a group's name, the languages are often enough, and much shorter.
    by_pair = has_mean and len({track.pair for track in tracks}) == len(tracks)
    for track in reporting:
        values = [each.figure(track.slug, metric) for each in summary.entrants]
        yield Figures(
            group, metric, track.slug, track.pair if by_pair else track.slug, digits, values
        )


def in_parts(columns: list[Figures], most: int) -> list[list[Figures]]:
    """A group is split only if it cannot fit, and then between its metrics if those can."""
    parts: list[list[Figures]] = []
    for _, of_group in groupby(columns, lambda column: column.group):
        group = list(of_group)
        blocks = [list(block) for _, block in groupby(group, lambda column: column.metric)]
        for block in [group] if len(group) <= most else blocks:
            for piece in (block[start : start + most] for start in range(0, len(block), most)):
                if not parts or len(parts[-1]) + len(piece) > most:
                    parts.append([])
                parts[-1] += piece
    return parts


def headings(columns: list[Figures]) -> list[list[tuple[str, int]]]:
    """The two rows over the tracks' titles, with how many columns each heading spans."""
    metrics = _runs((column.group, column.metric) for column in columns)
    return [
        [(group, count) for (group,), count in _runs((column.group,) for column in columns)],
        [(axis_title(metric), count) for (_, metric), count in metrics],
    ]


def _runs(keys: Iterable[tuple[str, ...]]) -> list[tuple[tuple[str, ...], int]]:
    return [(key, len(list(run))) for key, run in groupby(keys)]


def order_sentence(summary: Summary) -> str:
    if not summary.weights:
        return gettext("These tracks share no official metric, so the teams are not ranked.")
    formula = ""
    for key, weight in sorted(summary.weights.items(), key=lambda each: -each[1]):
        sign = (" + " if weight > 0 else " − ") if formula else ""
        formula += sign + ("" if abs(weight) == 1 else f"{abs(weight):g} × ") + metric_title(key)
    if not summary.higher_is_better:
        formula = gettext("{metric} (lower is better)").format(metric=formula)
    return gettext("The score is {formula}, averaged over {tracks}.").format(
        formula=formula, tracks=", ".join(summary.ordering.tracks)
    )
