"""A task's human evaluation as files, for its release."""

from collections.abc import Iterator
from dataclasses import replace

from yakugo_platform.access import Viewer
from yakugo_platform.evaluation import exports, samples
from yakugo_platform.evaluation.correlating import complete, correlation_of
from yakugo_platform.evaluation.models import Evaluation
from yakugo_platform.evaluation.sources import outdated
from yakugo_platform.evaluation.standings import (
    Standings,
    evaluations_of,
    standings_of,
    visible_evaluations,
)
from yakugo_platform.tasks.models import Task

Files = Iterator[tuple[str, str]]


def release_files(viewer: Viewer) -> Files:
    """The path and text of each file of the published rankings. Call it in a worker.

    They hold what `viewer` may see, so for a public archive give it an anonymous one.
    """
    rankings = published_standings(viewer)
    for standings in rankings:
        test_set = standings.evaluation.test_set
        for path, text in ranking_files(standings):
            yield f"{test_set.phase.slug}/{test_set.track.slug}/{path}", text
    for human in samples.HUMAN_SCORES:
        sample = samples.sample_of_rankings(rankings, human)
        for path, text in correlation_files(viewer, sample):
            yield f"correlations/{human}/{path}", text


def published_standings(viewer: Viewer) -> list[Standings]:
    """At most one for each test set. Organisers, too, get them as they were published."""
    published = [each for each in visible_evaluations(viewer) if each.published_at]
    for evaluation in published:
        evaluation.ranking = evaluation.published
    return standings_of(viewer, published)


def outdated_rankings(task: Task) -> list[Evaluation]:
    """Published rankings that their ratings no longer give. Publish them again before a release."""
    published = list(evaluations_of(task).filter(published_at__isnull=False))
    old = outdated(published)
    return [each for each in published if each.published != each.ranking or each in old]


def ranking_files(standings: Standings) -> Files:
    for extension, export in exports.RANKING_EXPORTS.items():
        yield f"ranking.{extension}", export(standings)
    yield "ratings.csv", anonymous_ratings(standings)


def anonymous_ratings(standings: Standings) -> str:
    """The ratings that count, with numbers for annotators, and systems as the viewer knows them."""
    from yakugo.ratings.labels import Labels
    from yakugo.ratings.writing import ratings_csv

    ratings = exports.counted_ratings(standings.evaluation)
    labels = {system.name: system.label for system in standings.systems}
    unranked = (name for name in ratings.system.names if name not in labels)
    labels |= {name: f"unranked-{number}" for number, name in enumerate(list(unranked), 1)}
    annotators = [f"annotator-{code + 1}" for code in range(len(ratings.annotator.names))]
    return ratings_csv(
        replace(
            ratings,
            annotator=Labels(annotators, ratings.annotator.codes),
            system=ratings.system.renamed(labels.__getitem__),
            # An imported file's ids may spell out who rated what.
            id=Labels(
                [name and str(code + 1) for code, name in enumerate(ratings.id.names)],
                ratings.id.codes,
            ),
        )
    )


def correlation_files(viewer: Viewer, sample: samples.Sample) -> Files:
    if not sample.points:
        return
    result = complete(correlation_of(viewer.task, sample))
    for name, export in exports.CORRELATION_EXPORTS.items():
        yield name, export(sample, result)
    for metric in sample.metrics:
        yield f"{metric}.svg", exports.plot(sample, metric)
