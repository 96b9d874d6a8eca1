"""Every metric, in the order of a table's columns."""

from collections.abc import Container, Iterable

from yakugo.messages import InputError
from yakugo.metrics.definitions.bleu import Bleu
from yakugo.metrics.definitions.brevity_penalty import BrevityPenalty
from yakugo.metrics.definitions.chrf import Chrf
from yakugo.metrics.definitions.chrf_plus_plus import ChrfPlusPlus
from yakugo.metrics.definitions.exact_bleu import ExactBleu
from yakugo.metrics.definitions.exact_match import ExactMatch
from yakugo.metrics.definitions.ribes import Ribes
from yakugo.metrics.definitions.ter import Ter
from yakugo.metrics.definitions.term_coverage import TermCoverage
from yakugo.metrics.definitions.term_recall import TermRecall
from yakugo.metrics.definitions.term_success import TermSuccess
from yakugo.metrics.definitions.window_overlap import WindowOverlap
from yakugo.metrics.metric import Metric

METRICS: dict[str, Metric] = {
    metric.key: metric
    for metric in (
        ExactBleu(),
        BrevityPenalty(),
        ExactMatch(),
        TermRecall(),
        TermSuccess(),
        TermCoverage(),
        Bleu(),
        Chrf(),
        ChrfPlusPlus(),
        Ribes(),
        WindowOverlap(),
        Ter(),
    )
}
WAT_METRICS = (
    *("exact_bleu", "brevity_penalty", "exact_match", "term_recall"),
    *("bleu", "chrf", "ribes", "window_overlap"),
)
"""What a new track reports. The first is its official metric."""


def default_metrics(has_terms: bool = True, among: Iterable[str] = WAT_METRICS) -> list[str]:
    """What is computed unasked. The first ranks the systems."""
    quick = (METRICS[key] for key in among if not METRICS[key].is_slow)
    return [metric.key for metric in quick if has_terms or not metric.needs_terms]


def main_metrics(keys: Iterable[str], official: str, refused: Container[str]) -> list[str]:
    """Those that come first, and are scored again without near misses: all but the slow extras."""
    return [key for key in keys if key == official or not (METRICS[key].is_slow or key in refused)]


def metric_key(name: str) -> str:
    """The key for a name as users type it, such as `Window-Overlap`."""
    key = str(name).strip().lower().replace("-", "_")
    if key not in METRICS:
        raise InputError(
            "“{name}” is not a metric. Use one of {names}.",
            name=str(name),
            names=", ".join(map(metric_name, METRICS)),
        )
    return key


def ranking_key(name: str) -> str:
    metric = METRICS[metric_key(name)]
    if not metric.can_rank:
        raise InputError("{metric} cannot rank systems. Choose another.", metric=metric.title)
    return metric.key


def metric_name(key: str) -> str:
    return key.replace("_", "-")


def in_order(keys: Iterable[str]) -> list[str]:
    """Each once, in the catalogue's order."""
    wanted = set(keys)
    return [key for key in METRICS if key in wanted]
