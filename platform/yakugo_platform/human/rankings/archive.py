"""A task's human evaluation as files, for its release."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from yakugo.ratings.spans import MQM
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import exports
from yakugo_platform.human.rankings.sources import outdated
from yakugo_platform.human.rankings.visible import RatedSystem, Standings, evaluations_of
from yakugo_platform.tasks.models import Task

if TYPE_CHECKING:
    from yakugo.ratings.labels import Labels
    from yakugo.ratings.model import Ratings

Files = Iterator[tuple[str, str]]


def outdated_rankings(task: Task) -> list[Evaluation]:
    """Published rankings that their ratings no longer give. Publish them again before a release."""
    published = list(evaluations_of(task).filter(published_at__isnull=False))
    old = outdated(published)
    return [each for each in published if each.published != each.ranking or each in old]


def ranking_files(standings: Standings) -> Files:
    from yakugo.ratings.writing import ratings_csv
    from yakugo.ratings.writing_post_edits import mlqe_files
    from yakugo.ratings.writing_spans import mqm_tsv

    for extension, export in exports.RANKING_EXPORTS.items():
        yield f"ranking.{extension}", export(standings)
    ratings = anonymous_ratings(standings)
    yield "ratings.csv", ratings_csv(ratings)
    for name, (key, export) in exports.ERROR_EXPORTS.items():
        if standings.figures.get(key):
            yield name, export(standings)
    if ratings.scale == MQM:
        yield "ratings-mqm.tsv", mqm_tsv(ratings)
    if ratings.are_post_edits:
        is_open = ratings.system.among(s.label for s in standings.systems if _is_open(s))
        for name, data in mlqe_files(ratings.take(is_open)):
            yield f"mlqe-pe/{name}", data.decode()


def _is_open(system: RatedSystem) -> bool:
    """An output that its team withdrew, or that would give its team away, stays out."""
    return system.is_open or system.is_reference


def anonymous_ratings(standings: Standings) -> "Ratings":
    """The ratings that count, with numbers for annotators, and systems as the viewer knows them."""
    import numpy as np

    from yakugo.ratings.labels import Labels
    from yakugo.ratings.post_edits import editing_seconds

    ratings = exports.counted_ratings(standings.evaluation)
    labels = {system.name: system.label for system in standings.systems}
    unranked = (name for name in ratings.system.names if name not in labels)
    labels |= {name: f"unranked-{number}" for number, name in enumerate(list(unranked), 1)}
    annotators = [f"annotator-{code + 1}" for code in range(len(ratings.annotator.names))]
    is_open = ratings.system.among(s.name for s in standings.systems if _is_open(s))

    def if_open(texts: Labels) -> Labels:
        rows = np.where(is_open, np.arange(len(ratings)), -1)
        return Labels.join([texts, Labels.constant("", 1)]).take(rows)

    return replace(
        ratings,
        annotator=Labels(annotators, ratings.annotator.codes),
        system=ratings.system.renamed(labels.__getitem__),
        # An imported file's ids and batches may spell out who rated what.
        id=_numbered(ratings.id),
        batch=_numbered(ratings.batch),
        start=np.zeros(len(ratings)),
        # How long an edit took is a result. When it was made might tell who made it.
        end=np.nan_to_num(editing_seconds(ratings)) * ratings.are_post_edits,
        spans=ratings.spans.renamed(_without_comments),
        text=if_open(ratings.text),
        edited=if_open(ratings.edited),
        tags=if_open(ratings.tags),
    )


def _without_comments(cell: str) -> str:
    from yakugo.ratings.offsets import dump_spans, load_spans

    return cell and dump_spans(span._replace(comment="") for span in load_spans(cell))


def _numbered(labels: "Labels") -> "Labels":
    return replace(labels, names=[name and str(n) for n, name in enumerate(labels.names, 1)])
