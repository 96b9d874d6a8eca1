"""Rankings, ratings and correlations as files."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.utils.translation import override

from yakugo.tables import to_csv, to_latex
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.grade_plot import grade_plot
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
    return to_csv(ranking.csv_keys, ranking.rows())


def ranking_json(standings: Standings) -> str:
    evaluation, figures = standings.evaluation, standings.ranking().to_json()
    return as_json(
        {"name": evaluation.name, "simulated": evaluation.is_simulated}
        | {"caveats": standings.caveats}
        | {
            key: figures[key]
            for key in ("method", "pair", "scale", "systems", "pairs", "agreement")
        }
    )


def ranking_latex(standings: Standings) -> str:
    ranking = standings.ranking()
    with override("en"):
        comment = " ".join(standings.caveats)
    if standings.evaluation.is_simulated:
        comment = "Simulated ratings"
    return to_latex(ranking.paper_columns, ranking.rows(), comment)


RANKING_EXPORTS: dict[str, Callable[[Standings], str]] = {
    "csv": ranking_csv,
    "json": ranking_json,
    "tex": ranking_latex,
}


def errors_csv(standings: Standings) -> str:
    keys = ("system", "by", "value", "ratings", "errors", "major", "minor", "per_100")
    return to_csv(keys, standings.labelled("errors"))


def marked_terms_csv(standings: Standings) -> str:
    """A row with no system is of all systems, and one with no term of all terms."""
    keys = ("system", "term", "met", "met_marked", "missed", "missed_marked", "missed_named")
    return to_csv(keys, standings.labelled("terms"))


def grades_csv(standings: Standings) -> str:
    return to_csv(("grade", "ratings", "hter", "small"), standings.figures.get("grades", []))


def grades_svg(standings: Standings) -> str:
    return grade_plot(standings.figures.get("grades", []))


def edited_terms_csv(standings: Standings) -> str:
    """With rows as in `marked_terms_csv`."""
    keys = ("system", "term", "met", "removed", "missed", "added")
    return to_csv(keys, standings.labelled("edited_terms"))


ERROR_EXPORTS: dict[str, tuple[str, Callable[[Standings], str]]] = {
    "errors.csv": ("errors", errors_csv),
    "marked-terms.csv": ("errors", marked_terms_csv),
    "grades.csv": ("grades", grades_csv),
    "grades.svg": ("grades", grades_svg),
    "edited-terms.csv": ("edited_terms", edited_terms_csv),
}
"""Each with the key of the figures that a ranking needs, for it to say anything."""
