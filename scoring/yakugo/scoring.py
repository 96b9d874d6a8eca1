"""`yakugo.score`: from files to a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from yakugo.diagnosis.failures import Diagnosis
from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats import given
from yakugo.formats.files import FilePath
from yakugo.languages import language_code
from yakugo.messages import InputError, Message, naming
from yakugo.metrics.catalog import (
    METRICS,
    WAT_METRICS,
    default_metrics,
    main_metrics,
    metric_key,
    ranking_key,
)
from yakugo.metrics.configuring import configured_metrics
from yakugo.metrics.domains import by_domain
from yakugo.metrics.presets import preset_named
from yakugo.metrics.scorer import Scorer
from yakugo.metrics.significance import Bootstrap, intervals
from yakugo.metrics.statistics import Statistics
from yakugo.report import Pair, Report, SystemReport
from yakugo.terms import LITERAL, TermRule


def score(
    outputs: given.Outputs,
    references: given.References,
    terms: given.TermLists | None,
    language: str,
    *,
    source: FilePath | given.Lines | None = None,
    documents: given.Documents | None = None,
    glossary: given.GlossaryEntries | None = None,
    source_language: str | None = None,
    preset: str | None = None,
    match: str | None = None,
    tokenize: str | None = None,
    case_sensitive: bool = False,
    whole_words: bool = False,
    metrics: Iterable[str] = (),
    metric_commands: Mapping[str, str] | None = None,
    metric_options: Mapping[str, Mapping[str, Any]] | None = None,
    rank_by: str | None = None,
    significance: bool = False,
    encoding: str = "utf-8",
    reference_encoding: str = "utf-8",
    mapper: given.Mapper = map,
) -> Report:
    """Score outputs in the target `language`. A string is a path; a list of strings is lines.

    `outputs` is a path, several, or a mapping from names to paths or lines. `references` is a path,
    or a list with a path or lines for each reference. `terms` is a path, or a list for each
    sentence, and `glossary` a path or a mapping; with neither, only the metrics that need no terms
    are given. A `preset` chooses the default metrics and `match`. `metrics` adds to those, and
    so does each of `metric_commands`, by its name; `metric_options` go by name too. `rank_by` names
    the one that ranks. `encoding` is the outputs', and `reference_encoding` that of the other
    files. `mapper` is what runs over the outputs, for a caller with more cores to offer.
    """
    language, chosen = language_code(language), preset_named(preset) if preset else None
    match = match or (chosen.match_in(language) if chosen and not case_sensitive else LITERAL)
    rule = TermRule(language, case_sensitive, whole_words, str(match).strip().lower())
    source_language = source_language and language_code(source_language)
    configured = configured_metrics(metric_commands or {}, metric_options or {})
    outside = [metric.key for metric in configured if metric.key not in METRICS]
    asked = [metric_key(m, outside) for m in ([metrics] if isinstance(metrics, str) else metrics)]
    data = given.read_test_set(
        rule,
        source=source,
        references=references,
        terms=terms,
        documents=documents,
        glossary=glossary,
        source_language=source_language,
        encoding=reference_encoding,
    )
    if not data.references:
        raise InputError("A test set needs a reference.")
    has_terms = terms is not None or data.term_pairs is not None or any(data.terms)
    defaults = default_metrics(has_terms, chosen.metrics if chosen else WAT_METRICS)
    official = ranking_key(rank_by, outside) if rank_by else defaults[0]
    checks = _DeferredChecks(data.sources, data.terms, rule.language)
    read = given.read_outputs(outputs, checks, encoding, data.documents, source_language, mapper)
    keys = [*defaults, *asked, *outside, official]
    scorer = Scorer.of(
        data, rule, with_terms=has_terms, tokenize=tokenize, metrics=keys, configured=configured
    )
    names = list(read)
    if any(METRICS[key].is_batched for key in keys):
        scorer.score_ahead(_wanted_lines(scorer, [read[name].lines for name in names], official))
        mapper = map  # A process that holds a model's threads must not fork.
    measured = list(
        mapper(lambda name: _measure(scorer, checks, name, read[name].lines, official), names)
    )
    bootstrap = Bootstrap([each.statistics for each in measured], documents=data.documents)
    standings = bootstrap.standings(official) if significance else [None] * len(names)
    systems = [
        SystemReport(
            name,
            read[name].lines,
            [*read[name].warnings, *each.warnings],
            each.statistics,
            each.statistics.scores(),
            shared
            if len(shared) == len(each.statistics.metrics)
            else intervals(each.statistics, documents=data.documents),
            standing,
            each.diagnosis,
            each.mended,
            {d: part.scores() for d, part in by_domain(each.statistics, data.documents).items()},
        )
        for name, each, shared, standing in zip(
            names, measured, bootstrap.intervals(), standings, strict=True
        )
    ]
    pairs = _pairs(names, bootstrap) if significance else []
    return Report(scorer.signature, systems, pairs, data.warnings, official)


def _wanted_lines(scorer: Scorer, outputs: list[list[str]], official: str) -> Iterator[list[str]]:
    """The outputs and, for the metric that ranks, each as it would be without near misses."""
    yield from outputs
    for lines in outputs if METRICS[official].is_batched else ():
        mended = Diagnosis(lines, scorer.terms, scorer.rule).mended()
        yield [mended.get(index, line) for index, line in enumerate(lines)]


class _DeferredChecks(OutputChecks):
    """Reading only refuses. The search for warnings waits until it can share the cores."""

    def warnings(self, lines: Sequence[str]) -> list[Message]:
        return []

    def deferred(self, lines: Sequence[str]) -> list[Message]:
        return super().warnings(lines)


class _Measured(NamedTuple):
    statistics: Statistics
    diagnosis: Diagnosis
    mended: dict[str, float]
    warnings: list[Message]


def _measure(
    scorer: Scorer, checks: _DeferredChecks, name: str, lines: list[str], official: str
) -> _Measured:
    refused = scorer.refusals(lines)
    if official in refused:
        with naming(name):
            raise refused[official]
    statistics = scorer.statistics(lines, set(scorer.metrics) - refused.keys())
    diagnosis = Diagnosis(lines, scorer.terms, scorer.rule, statistics.passed)
    main = statistics.only(main_metrics(scorer.metrics, official, refused))
    mended = scorer.revised(main, diagnosis.mended()).scores()
    warnings = checks.deferred(lines) + [error.message for error in refused.values()]
    return _Measured(statistics, diagnosis, mended, warnings)


def _pairs(names: Sequence[str], bootstrap: Bootstrap) -> list[Pair]:
    pairs = []
    for metric in bootstrap.metrics:
        if METRICS[metric].can_rank:
            scores, p = bootstrap.scores[metric].tolist(), bootstrap.p_values(metric).tolist()
            pairs += [
                Pair(names[a], names[b], metric, scores[a] - scores[b], p[a][b])
                for a, b in combinations(range(len(names)), 2)
            ]
    return pairs
