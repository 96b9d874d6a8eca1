"""`yakugo.score`: from files to a report."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

from yakugo.diagnosis.failures import Diagnosis
from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats import given
from yakugo.formats.files import FilePath
from yakugo.formats.outputs import Output
from yakugo.formats.test_sets import read_test_set
from yakugo.languages import language_code
from yakugo.messages import InputError
from yakugo.metrics.catalog import EXTRA_METRICS, METRICS
from yakugo.metrics.scorer import Scorer
from yakugo.metrics.significance import Bootstrap
from yakugo.metrics.statistics import Statistics
from yakugo.report import Pair, Report, SystemReport
from yakugo.terms import TermRule


def score(
    outputs: given.Outputs,
    references: given.References,
    terms: given.TermLists | None,
    language: str,
    *,
    source: FilePath | given.Lines | None = None,
    tokenize: str | None = None,
    case_sensitive: bool = False,
    whole_words: bool = False,
    metrics: Iterable[str] = (),
    significance: bool = False,
    encoding: str = "utf-8",
    reference_encoding: str = "utf-8",
    mapper: Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]] = map,
) -> Report:
    """Score outputs in the target `language`. A string is a path; a list of strings is lines.

    `outputs` is a path, several, or a mapping from names to paths or lines. `references` is a path,
    or a list with a path or lines for each reference. `terms` is a path, or a list for each
    sentence. `metrics` adds any of ribes, window_overlap and ter. `encoding` is the outputs', and
    `reference_encoding` that of the other files. `mapper` is what runs over the outputs, for a
    caller that has more cores to offer.
    """
    rule = TermRule(language_code(language), case_sensitive, whole_words)
    extra = _extra_metrics(metrics)
    test_set = read_test_set(
        None if source is None else given.text_file(source, "source", reference_encoding),
        given.reference_files(references, reference_encoding),
        None if terms is None else given.term_file(terms, reference_encoding),
        None,
        rule.language,
        rule=rule,
    )
    if terms is None and test_set.term_pairs is None:
        raise InputError("The reference holds no terms. Give a file of them with --terms.")
    checks = OutputChecks(test_set.sources, test_set.terms, rule.language)
    read = given.read_outputs(outputs, checks, encoding)
    scorer = Scorer(
        test_set.references, test_set.terms, rule.language, tokenize=tokenize, rule=rule
    )
    measured = list(mapper(lambda output: _measure(scorer, output, extra), list(read.values())))
    bootstrap = Bootstrap([statistics for statistics, *_ in measured])
    standings = bootstrap.standings() if significance else [None] * len(read)
    systems = [
        SystemReport(name, *output, stats, stats.scores(), intervals, standing, diagnosis, mended)
        for (name, output), (stats, diagnosis, mended), intervals, standing in zip(
            read.items(), measured, bootstrap.intervals(), standings, strict=True
        )
    ]
    pairs = _pairs(list(read), bootstrap) if significance else []
    return Report(scorer.signature, systems, pairs, test_set.warnings)


def _extra_metrics(names: Iterable[str]) -> list[str]:
    keys = [name.strip().lower().replace("-", "_") for name in names]
    if unknown := [key for key in keys if key not in METRICS]:
        raise InputError(
            "“{name}” is not a metric. Use one of {names}.",
            name=unknown[0],
            names=", ".join(EXTRA_METRICS),
        )
    return [key for key in EXTRA_METRICS if key in keys]


def _measure(
    scorer: Scorer, output: Output, extra: Sequence[str]
) -> tuple[Statistics, Diagnosis, dict[str, float]]:
    """Its statistics, its diagnosis, and its scores without near misses."""
    statistics = scorer.statistics(output.lines)
    diagnosis = Diagnosis(output.lines, scorer.terms, scorer.rule)
    mended = scorer.revised(statistics, diagnosis.mended()).scores()
    if extra:
        statistics |= scorer.extra_statistics(output.lines, extra)
    return statistics, diagnosis, mended


def _pairs(names: Sequence[str], bootstrap: Bootstrap) -> list[Pair]:
    pairs = []
    for metric in bootstrap.metrics:
        if metric != "brevity_penalty":
            scores, p = bootstrap.scores[metric].tolist(), bootstrap.p_values(metric).tolist()
            pairs += [
                Pair(names[a], names[b], metric, scores[a] - scores[b], p[a][b])
                for a, b in combinations(range(len(names)), 2)
            ]
    return pairs
