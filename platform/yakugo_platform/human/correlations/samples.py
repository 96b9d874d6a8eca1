"""The points of a correlation: a task's rated entries, or the rows of a table of scores."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext

from yakugo.correlation.directions import NEGATED, turned_scores
from yakugo.correlation.results import ScoredSystem
from yakugo.messages import InputError
from yakugo.metrics.catalog import METRICS
from yakugo_platform.human.models import Evaluation, ScoreTable
from yakugo_platform.human.rankings.visible import Standings
from yakugo_platform.web.metrics import metric_title

HUMAN_SCORES = ("mean", "z")


@dataclass
class Sample:
    human_title: str
    points: list[ScoredSystem] = field(default_factory=list)
    """With their true names, so that viewers share one result. Show `shown` instead."""
    labels: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    is_being_scored: bool = False
    has_several_scales: bool = False
    human: str = "mean"
    rankings: list[Standings] = field(default_factory=list)
    """Where the points come from, unless from a table."""

    @property
    def shown(self) -> list[ScoredSystem]:
        return [replace(p, name=label) for p, label in zip(self.points, self.labels, strict=True)]

    @property
    def tracks(self) -> list[str]:
        return list(dict.fromkeys(point.track for point in self.points))

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(name for point in self.points for name in point.metrics))

    @property
    def caveats(self) -> list[str]:
        return [text for standings in self.rankings for text in standings.caveats]

    def track_of(self, evaluation: Evaluation) -> str:
        has_phases = len({each.evaluation.test_set.phase_id for each in self.rankings}) > 1
        return str(evaluation.test_set) if has_phases else evaluation.test_set.track.slug

    def title(self, metric: str) -> str:
        if (turned := metric.removeprefix(NEGATED)) != metric:
            return gettext("{metric}, negated").format(metric=self.title(turned))
        return metric_title(metric) if self.rankings or metric in METRICS else metric

    def add(self, point: ScoredSystem, label: str) -> None:
        from yakugo.correlation.correlate import is_reference_name

        if point.human is None or is_reference_name(point.name):
            self.left_out.append(label)
        else:
            self.points.append(point)
            self.labels.append(label)


def default_choice(evaluations: Iterable[Evaluation]) -> list[Evaluation]:
    """For each test set its published ranking, or else its latest. Real ratings come first."""
    rated = [each for each in evaluations if each.ranking and each.ranking["systems"]]
    real = [each for each in rated if not each.is_simulated]
    ordered = sorted(real or rated, key=lambda each: (each.published_at is not None, each.pk))
    best = {each.test_set_id: each.pk for each in ordered}
    return [each for each in rated if each.pk in best.values()]


def choose(offered: list[Evaluation], ids: Collection[str]) -> list[Evaluation]:
    return [each for each in offered if str(each.pk) in ids] or default_choice(offered)


def sample_of_rankings(rankings: list[Standings], human: str) -> Sample:
    test_sets = [standings.evaluation.test_set for standings in rankings]
    if len(set(test_sets)) < len(test_sets):
        raise InputError("Choose one ranking for each track, so that no system counts twice.")
    title = gettext("Human z") if human == "z" else gettext("Human mean")
    if any(standings.evaluation.is_simulated for standings in rankings):
        title = gettext("{score} (simulated)").format(score=title)
    scales = {standings.scale for standings in rankings}
    if any(scale.lower_is_better for scale in scales):
        title = gettext("{metric}, negated").format(metric=title)
    has_several_scales = human == "mean" and len(scales) > 1
    sample = Sample(title, has_several_scales=has_several_scales, human=human, rankings=rankings)
    for standings in rankings:
        track = sample.track_of(standings.evaluation)
        for system in standings.systems:
            entry, rated = system.entry, system.figures["z"] if human == "z" else system.human
            if system.scores is not None:
                score = rated and standings.scale.sign * rated
                point = ScoredSystem(str(entry), score, turned_scores(system.scores), track)
                sample.add(point, system.label)
            elif entry and entry.is_pending:
                sample.is_being_scored = True
            else:
                sample.left_out.append(system.label)
    return sample


def sample_of_table(table: ScoreTable, tracks: Collection[str] = ()) -> Sample:
    """The rows of the named tracks, or of all."""
    sample = Sample(gettext("Human score ({column})").format(column=table.human_column))
    for point in load_points(table.points):
        if not tracks or point.track in tracks:
            sample.add(point, point.name)
    return sample


def dump_points(points: Iterable[ScoredSystem]) -> str:
    return json.dumps(list(map(vars, points)))


def load_points(text: str) -> list[ScoredSystem]:
    points = json.loads(text, parse_constant=lambda not_finite: None)
    return [ScoredSystem(**point) for point in points]
