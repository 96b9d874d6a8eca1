"""A test set, its outputs and their scores, in the layout of Google's mt-metrics-eval."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

import numpy as np

from yakugo.metrics.arrays import Floats
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.metric import Metric
from yakugo_platform.human.rankings.lines import segment_lines
from yakugo_platform.human.rankings.visible import RatedSystem, Standings
from yakugo_platform.human.review.causes import rated_sentences
from yakugo_platform.release.layout import Part
from yakugo_platform.release.zipping import Files
from yakugo_platform.submissions.stored import lines_of, statistics_of
from yakugo_platform.tasks.downloads import data_file
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import as_file, texts_of


def data_files(part: Part) -> Files:
    # mt-metrics-eval ends a line at a lone CR. A tab in its place changes no score.
    for path, content in _files(part):
        yield path, content.replace("\r", "\t") if isinstance(content, str) else content


def _files(part: Part) -> Files:
    test_set = part.test_set
    for name, path in part.paths.items():
        yield path, data_file(test_set, name)
    yield part.data_path("documents", ".docs"), as_file(list(_documents(test_set)))
    for entry in part.systems:
        yield part.output_path(entry), as_file(lines_of(entry))
    if part.systems:
        yield from _metric_scores(part)
    if part.main_ranking:
        yield from _human_scores(part, part.main_ranking)


def _documents(test_set: TestSet) -> Iterator[str]:
    """The layout needs both names for each line, without spaces, and each document in one run."""
    listed = texts_of(test_set).documents or [["", f"line-{n + 1}"] for n in range(test_set.length)]
    runs: Counter[str] = Counter()
    for names, lines in groupby(listed):
        domain, document = ("_".join(name.split()) or "all" for name in names)
        runs[document] += 1
        name = document if runs[document] == 1 else f"{document}#{runs[document]}"
        yield from (f"{domain}\t{name}" for _ in lines)


def _metric_scores(part: Part) -> Files:
    def path(name: str, level: str) -> str:
        return part.data_path("metric-scores", f"/{name}-{'.'.join(part.references)}.{level}.score")

    reported = map(METRICS.__getitem__, part.test_set.track.metric_keys)
    metrics = [m for m in reported if all(m.key in entry.scores for entry in part.systems)]
    by_sentence = [
        {m.key: statistics.sentence_scores(m.key) for m in metrics if m.suits_sentences}
        for statistics in map(statistics_of, part.systems)
    ]
    names = [part.names[entry] for entry in part.systems]
    for metric in metrics:
        # mt-metrics-eval takes a higher score for a better one.
        name = metric.key if metric.higher_is_better else f"negated_{metric.key}"
        scores = ([metric.merit(entry.scores[metric.key])] for entry in part.systems)
        yield path(name, "sys"), "".join(map(_block, names, scores))
        if metric.suits_sentences:
            yield path(name, "seg"), map(partial(_sentence_block, metric), names, by_sentence)


def _sentence_block(metric: Metric, system: str, scores: dict[str, Floats]) -> str:
    """Writing a number out is slow and many are alike, so each is written once."""
    shown = scores[metric.key] if metric.is_batched else scores[metric.key].round(4)
    distinct, places = np.unique(metric.merit(shown) + 0, return_inverse=True)
    lines = np.array([f"{system}\t{score}\n" for score in distinct.tolist()], object)
    return "".join(lines[places].tolist())


def gold_scores(part: Part) -> dict[str, str]:
    """The name of the human score at each level that has one."""
    if not (part.main_ranking and _rated(part, part.main_ranking)):
        return {}
    evaluation = part.main_ranking.evaluation
    levels = ["sys", "seg"] if segment_lines(evaluation) else ["sys"]
    scale = part.main_ranking.scale.name.lower()
    name = scale if scale in ("mqm", "esa", "hter") else "da"
    return dict.fromkeys(levels, "simulated" if evaluation.is_simulated else name)


def _rated(part: Part, standings: Standings) -> dict[str, RatedSystem]:
    rated = {part.names[s.entry]: s for s in standings.systems if s.entry in part.systems}
    if reference := next((system for system in standings.systems if system.is_reference), None):
        rated["refA"] = reference
    return rated


def _human_scores(part: Part, standings: Standings) -> Files:
    evaluation, length = standings.evaluation, part.test_set.length
    rated, gold = _rated(part, standings), gold_scores(part)
    if not rated:
        return
    if "refA" in rated:
        yield part.data_path("system-outputs", "/refA.txt"), as_file(part.references["refA"])

    # mt-metrics-eval takes a higher score for a better one, and so has MQM negated.
    sign = standings.scale.sign

    def sentence_blocks() -> Iterator[str]:
        lines = segment_lines(evaluation)
        for name, system in rated.items():
            sentences = rated_sentences(evaluation, system.name)
            means = {lines.get(s.segment): sign * s.mean for s in sentences}
            yield _block(name, map(means.get, range(1, length + 1)))

    method = gold["sys"]
    scores = {name: {"": each.human, "-z": each.figures["z"]} for name, each in rated.items()}
    for ending in ("", "-z"):
        blocks = (
            _block(name, [each[ending] and sign * each[ending]]) for name, each in scores.items()
        )
        yield part.data_path("human-scores", f".{method}{ending}.sys.score"), "".join(blocks)
    if "seg" in gold:
        yield part.data_path("human-scores", f".{method}.seg.score"), sentence_blocks()


def _block(system: str, scores: Iterable[float | None]) -> str:
    return "".join([f"{system}\t{score}\n" for score in scores])
