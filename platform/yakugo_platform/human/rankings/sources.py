"""Where an evaluation's ratings come from: a campaign, or imported files."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from yakugo_platform.annotation import ratings as live
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.registry import PROTOCOLS, ranking_protocols
from yakugo_platform.human.models import REFERENCE, Evaluation, RatingsFile
from yakugo_platform.human.rankings.lines import evidence_of
from yakugo_platform.human.rankings.matching import Matches
from yakugo_platform.human.rankings.placed import placed
from yakugo_platform.tasks.models import Task, TestSet

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings


def adopt_campaigns(task: Task) -> None:
    """Give each campaign its evaluation. Campaigns do not know of this app, so cannot do it."""
    campaigns = Campaign.objects.filter(
        test_set__track__task=task, protocol__in=ranking_protocols()
    )
    Evaluation.objects.bulk_create(
        [
            Evaluation(
                campaign=each,
                test_set_id=each.test_set_id,
                name=each.name,
                method=PROTOCOLS[each.protocol].method,
            )
            for each in campaigns.filter(evaluation=None)
        ],
        ignore_conflicts=True,
    )


def ratings_of(evaluation: Evaluation) -> "Ratings":
    """Everyone's, whether they count or not. It brings `evaluation.evidence` up to date."""
    if evaluation.campaign:
        ratings = live.ratings_of(evaluation.campaign)
    else:
        ratings = read_files(evaluation.test_set, evaluation.files.all(), evaluation.encoding)
    evaluation.evidence = evidence_of(evaluation, ratings)
    return placed(evaluation, ratings)


def read_files(test_set: TestSet, files: Iterable[RatingsFile], encoding: str) -> "Ratings":
    from yakugo.ratings.reading import parse_ratings

    pair = test_set.track.pair
    return parse_ratings(((f.name, bytes(f.data)) for f in files), pair=pair, encoding=encoding)


def left_out(evaluation: Evaluation) -> list[str]:
    return [each.name for each in live.left_out(evaluation.campaign)] if evaluation.campaign else []


def matches_of(evaluation: Evaluation) -> Matches:
    if evaluation.campaign:
        systems = evaluation.campaign.systems.all()
        return {s.name: REFERENCE if s.is_reference else s.submission_id for s in systems}
    return evaluation.matches


def version_of(evaluation: Evaluation) -> str:
    """Changes with the ratings and the settings. It reads no ratings."""
    return _versions([evaluation])[0]


def _versions(evaluations: list[Evaluation]) -> list[str]:
    answers = live.revisions([each.campaign_id for each in evaluations if each.campaign_id])
    return [
        f"{each.revision}:{answers[each.campaign_id] if each.campaign_id else ''}"
        for each in evaluations
    ]


def outdated(evaluations: list[Evaluation]) -> list[Evaluation]:
    versions = zip(evaluations, _versions(evaluations), strict=True)
    return [each for each, version in versions if not is_ranked_at(each, version)]


def with_test_set(evaluation: Evaluation, version: str) -> str:
    """The version of a ranking that also depends on the test set's domains, terms or rule."""
    return f"{version}:{evaluation.test_set.revision}"


def is_ranked_at(evaluation: Evaluation, version: str) -> bool:
    return evaluation.ranked_version in (version, with_test_set(evaluation, version))


def is_current(evaluation: Evaluation) -> bool:
    return not outdated([evaluation])
