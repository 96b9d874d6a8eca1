"""Rankings, ratings and correlations as files."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from yakugo.tables import to_csv, to_latex
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.sources import left_out, ratings_of
from yakugo_platform.human.rankings.stored import as_json
from yakugo_platform.human.rankings.visible import Standings

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings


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
    return as_json(
        {"name": evaluation.name, "simulated": evaluation.is_simulated}
        | {
            key: figures[key]
            for key in ("method", "pair", "scale", "systems", "pairs", "agreement")
        }
    )


def ranking_latex(standings: Standings) -> str:
    ranking = standings.ranking()
    comment = "Simulated ratings" * standings.evaluation.is_simulated
    return to_latex(ranking.PAPER_COLUMNS, ranking.rows(), comment)


RANKING_EXPORTS: dict[str, Callable[[Standings], str]] = {
    "csv": ranking_csv,
    "json": ranking_json,
    "tex": ranking_latex,
}
