"""The tables and plots of an overview paper."""

from itertools import combinations, groupby

from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations import exports as human_exports
from yakugo_platform.human.correlations.exports import correlation_files
from yakugo_platform.human.correlations.samples import HUMAN_SCORES, sample_of_rankings
from yakugo_platform.human.rankings.archive import ranking_files
from yakugo_platform.leaderboard import exports as board_exports
from yakugo_platform.release.layout import Part
from yakugo_platform.release.pdf import scatter_pdf
from yakugo_platform.release.zipping import Files, inside
from yakugo_platform.submissions.stored import official_bootstrap
from yakugo_platform.summary.exports import summary_files


def result_files(part: Part) -> Files:
    if part.ranked:
        yield from inside(f"results/{part.folder}", _leaderboard(part))
    for folder, standings in part.ranking_folders.items():
        yield from inside(folder, ranking_files(standings))


def _leaderboard(part: Part) -> Files:
    for extension, export in board_exports.EXPORTS.items():
        yield f"leaderboard.{extension}", export(part.board)
    yield "leaderboard.pdf", scatter_pdf(*board_exports.plot_parts(part.board))
    yield "significance.csv", _paired_tests(part)
    if part.board.domains:
        yield "domains.csv", board_exports.domains_csv(part.board)


def _paired_tests(part: Part) -> str:
    metric = part.test_set.track.official_metric
    scores = {entry.pk: entry.scores[metric] for entry in part.ranked}
    p = official_bootstrap(scores, metric).p_values(metric).tolist()
    rows = (
        {
            "a": part.names[a],
            "b": part.names[b],
            "metric": metric,
            "difference": scores[a.pk] - scores[b.pk],
            "p": p[row][column],
        }
        for (row, a), (column, b) in combinations(enumerate(part.ranked), 2)
    )
    return to_csv(["a", "b", "metric", "difference", "p"], rows)


def summaries(viewer: Viewer, parts: list[Part]) -> Files:
    for phase, of_phase in groupby(parts, lambda part: part.folder.partition("/")[0]):
        test_sets = [part.test_set for part in of_phase]
        yield from inside(f"results/{phase}", summary_files(viewer, test_sets))


def correlations(viewer: Viewer, parts: list[Part]) -> Files:
    """Over each test set's main ranking: pooled, with each track's figures beside them."""
    rankings = [part.main_ranking for part in parts if part.main_ranking]
    for human in HUMAN_SCORES:
        sample, folder = sample_of_rankings(rankings, human), f"correlations/{human}"
        yield from inside(folder, correlation_files(viewer, sample))
        for metric in sample.metrics:
            yield f"{folder}/{metric}.pdf", scatter_pdf(*human_exports.plot_parts(sample, metric))
