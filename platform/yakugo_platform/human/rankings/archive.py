"""A task's human evaluation as files, for its release."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import exports
from yakugo_platform.human.rankings.sources import outdated
from yakugo_platform.human.rankings.visible import (
    Standings,
    evaluations_of,
)
from yakugo_platform.tasks.models import Task

if TYPE_CHECKING:
    from yakugo.ratings.labels import Labels

Files = Iterator[tuple[str, str]]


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
            # An imported file's ids and batches may spell out who rated what.
            id=_numbered(ratings.id),
            batch=_numbered(ratings.batch),
        )
    )


def _numbered(labels: "Labels") -> "Labels":
    return replace(labels, names=[name and str(n) for n, name in enumerate(labels.names, 1)])
