"""`yakugo.score_rated`: from outputs and their ratings to what `correlate` takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from yakugo.correlation.correlate import is_reference_name
from yakugo.correlation.directions import turned_scores
from yakugo.correlation.from_ratings import rated_segments
from yakugo.correlation.results import ScoredSystem
from yakugo.correlation.segments import Systems
from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats import given
from yakugo.formats.files import FilePath
from yakugo.formats.spreadsheets import heading
from yakugo.formats.test_sets import TestSet
from yakugo.languages import language_code
from yakugo.messages import InputError, Message
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.configuring import configured_metrics
from yakugo.metrics.scorer import Scorer
from yakugo.ratings.documents import with_documents
from yakugo.ratings.given import as_ratings
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Ratings
from yakugo.ratings.placing import Lines, gather, numbered_from, place
from yakugo.ratings.ranking import rank, usual_method
from yakugo.terms import LITERAL, TermRule

if TYPE_CHECKING:
    from yakugo.ratings.given import Given


def score_rated(
    outputs: given.Outputs,
    references: given.References,
    terms: given.TermLists | None,
    language: str,
    ratings: "Given",
    *,
    source: FilePath | given.Lines | None = None,
    documents: given.Documents | None = None,
    glossary: given.GlossaryEntries | None = None,
    match: str = LITERAL,
    tokenize: str | None = None,
    metrics: Iterable[str] = (),
    metric_commands: Mapping[str, str] | None = None,
    metric_options: Mapping[str, Mapping[str, Any]] | None = None,
    human: str = "mean",
    method: Method | str | None = None,
    first_line: int | None = None,
    encoding: str = "utf-8",
) -> Systems:
    """Score only the lines that were rated, by every quick metric and by `metrics`.

    An output has the name of its system in the ratings. `human` is `mean` or `z`, by `rank`'s
    `method`. `first_line` is what the ratings call line 1, if they do not show it. The rest is as
    for `score`.
    """
    if human not in ("mean", "z"):
        raise InputError("The human score of ratings is mean or z, not “{name}”.", name=str(human))
    rule = TermRule(language_code(language), match=match)
    configured = configured_metrics(metric_commands or {}, metric_options or {})
    data = given.read_test_set(
        rule,
        source=source,
        references=references,
        terms=terms,
        documents=documents,
        glossary=glossary,
        encoding=encoding,
    )
    if not data.references:
        raise InputError("A test set needs a reference.")
    checks = OutputChecks(data.sources, data.terms, rule.language)
    read = given.read_outputs(outputs, checks, encoding, data.documents)
    ratings, warnings = as_ratings(ratings), list[Message]()
    texts = _matched({name: output.lines for name, output in read.items()}, ratings, warnings)
    lines = _lines(ratings, data, texts.values(), first_line, warnings)
    method = method or usual_method(ratings)
    if method == Method.wmt24 and data.documents:
        ratings = with_documents(ratings, data.documents, lines)
    ranking = rank(ratings, method)

    scored, has_terms = sorted(set(lines.values())), any(data.terms)
    keys = [
        *(k for k, m in METRICS.items() if not m.is_slow and (has_terms or not m.needs_terms)),
        *([metrics] if isinstance(metrics, str) else metrics),
        *(metric.key for metric in configured if metric.key not in METRICS),
    ]
    options = {"tokenize": tokenize, "metrics": keys, "configured": configured}
    scorer = Scorer.of(_only(data, scored), rule, with_terms=has_terms, **options)
    texts = {name: [each[line - 1] for line in scored] for name, each in texts.items()}
    refused = {key for each in texts.values() for key in scorer.refusals(each)}
    if refused:
        names = ", ".join(sorted(METRICS[key].title for key in refused))
        warnings.append(Message("Left out, as some lines cannot be scored: {names}.", names=names))
    scorer.score_ahead(texts.values())
    usable = set(scorer.metrics) - refused
    statistics = {name: scorer.statistics(each, usable) for name, each in texts.items()}

    points = []
    for system in ranking.systems:
        if system.name in statistics:
            mean = system.score if ranking.method.is_raw else system.mean
            score = system.z if human == "z" else mean
            scores = turned_scores(statistics[system.name].scores())
            points.append(ScoredSystem(system.name, score and ratings.scale.sign * score, scores))
    z_by = ranking.method if human == "z" else None
    segments = rated_segments(ratings, lines, statistics, data.documents, z_by=z_by, scored=scored)
    return Systems(points, [segments], ranking.warnings + warnings)


def _matched(
    outputs: Mapping[str, list[str]], ratings: Ratings, warnings: list[Message]
) -> dict[str, list[str]]:
    """The outputs by the ratings' names, which may differ from theirs in case and spacing."""
    rated = [n for n in ratings.system.take(ratings.counted).present() if not is_reference_name(n)]
    spelled = {heading(name): name for name in outputs}
    own = {name: name if name in outputs else spelled.get(heading(name)) for name in rated}
    if not any(own.values()):
        raise InputError(
            "No output is named as a rated system. Name each file after one of: {names}.",
            names=", ".join(rated)[:400],
        )
    if names := ", ".join(name for name, output in own.items() if output is None):
        warnings.append(Message("Left out for having no output: {names}.", names=names))
    if names := ", ".join(name for name in outputs if name not in own.values()):
        warnings.append(Message("Left out for having no human score: {names}.", names=names))
    return {name: outputs[own[name] or ""] for name in sorted(own) if own[name]}


def _lines(
    ratings: Ratings,
    data: TestSet,
    outputs: Iterable[list[str]],
    first_line: int | None,
    warnings: list[Message],
) -> Lines:
    segments = ratings.segment.take(ratings.counted).present()
    evidence = gather(segments, ratings.clues, [data.sources or [], *data.references, *outputs])
    documents = [name for _, name in data.documents] if data.documents else None
    lines = place(evidence, len(data.terms), documents)
    if not lines and first_line is not None:
        lines = numbered_from(first_line, evidence, len(data.terms), documents)
    if not lines:
        raise InputError(
            "The ratings do not show which line of the test set each segment is. Say what they call"
            " its first line: --first-line 0 or --first-line 1."
        )
    if lost := len(segments) - len(lines):
        warnings.append(Message("Rated segments that are no known line: {count}.", count=lost))
    return lines


def _only(data: TestSet, lines: Sequence[int]) -> TestSet:
    def kept(column: list[Any] | None) -> Any:
        return column and [column[line - 1] for line in lines]

    columns = {n: kept(getattr(data, n)) for n in ("sources", "terms", "term_pairs", "documents")}
    return replace(data, references=list(map(kept, data.references)), **columns)
