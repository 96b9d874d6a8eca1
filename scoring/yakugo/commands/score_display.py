"""What `yakugo score` prints."""

from collections.abc import Iterator

from yakugo.commands.output import Format, note, print_result, print_table, warn
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.metric import Metric
from yakugo.report import Report, SystemReport
from yakugo.tables import Column, Row, rank_span, to_latex
from yakugo.terms import shown

_ENDS = "low", "high"
_FAILURE_COLUMNS = (
    Column("name", "System"),
    Column("line", "Line", 0),
    Column("term", "Missing term"),
    Column("near_miss", "Near miss"),
    Column("causes", "Cause"),
)


def print_report(report: Report, form: Format, with_failures: bool) -> None:
    for warning in report.warnings:
        warn(warning)
    for system in report.systems:
        for warning in system.warnings:
            warn(f"{system.name}: {warning}")
    if form is Format.json:
        print_result(form, report.to_json(with_failures), (), ())
    elif form is Format.table:
        _print_tables(report, with_failures)
    elif with_failures:
        print_result(form, None, _FAILURE_COLUMNS, list(_failure_rows(report)))
    elif form is Format.csv:
        rows = list(report.rows())
        print_result(form, None, [Column(key, key) for key in rows[0]], rows)
    else:
        columns, scores = _scores(report)
        unclustered = [column for column in columns if column.key != "cluster"]
        print(to_latex(unclustered, scores, comment=report.signature), end="")


def _print_tables(report: Report, with_failures: bool) -> None:
    print_table(*_scores(report))
    print(f"\nSignature: {report.signature}")
    if report.systems[0].domains:
        print()
        print_table(*_domains(report))
    if near_misses := [system for system in report.ranked() if system.diagnosis.near_misses]:
        print()
        print_table(*_near_misses(near_misses, METRICS[report.ranked_by]))
    if any(system.diagnosis.failures for system in report.systems):
        if with_failures:
            print()
            print_table(_FAILURE_COLUMNS, list(_failure_rows(report)))
        else:
            note("\nAdd --failures to list the missing terms, line by line.")


def _scores(report: Report) -> tuple[list[Column], list[Row]]:
    official, *others = (METRICS[key].column for key in report.metrics)
    span = Column(f"{official.key}_span", "95% interval")
    columns = [Column("name", "System"), official, span, *others]
    if report.systems[0].standing:
        columns = [Column("cluster", "Cluster", 0), Column("ranks", "Rank"), *columns]
    rows: list[Row] = []
    for row in report.rows():
        low, high = (f"{row[f'{official.key}_{end}']:z.{official.digits}f}" for end in _ENDS)
        # A dash between the ends would be mistaken for a minus sign.
        interval = f"{low}, {high}" if low.startswith("-") else f"{low}–{high}"
        ranks = rank_span((row["rank_low"], row["rank_high"])) if "rank" in row else ""
        rows.append(row | {span.key: interval, "ranks": ranks})
    return columns, rows


def _domains(report: Report) -> tuple[list[Column], list[Row]]:
    official, domains = METRICS[report.ranked_by], report.systems[0].domains
    columns = [Column(f"{official.key}:{domain}", domain, official.digits) for domain in domains]
    return [Column("name", f"{official.title} by domain"), *columns], list(report.rows())


def _near_misses(systems: list[SystemReport], official: Metric) -> tuple[list[Column], list[Row]]:
    columns = [
        Column("name", "System"),
        Column("count", "Near misses", 0),
        Column(official.key, f"{official.title} if mended", official.digits),
        Column("causes", "Causes"),
        Column("example", "Example"),
    ]
    return columns, list(map(_near_miss_row, systems))


def _near_miss_row(system: SystemReport) -> Row:
    first = next(row for row in _misses(system) if row["near_miss"])
    return {
        "name": system.name,
        "count": system.diagnosis.near_misses,
        **system.without_near_misses,
        "causes": ", ".join(f"{cause} {n}" for cause, n in system.diagnosis.causes().items()),
        "example": f"line {first['line']}: “{first['near_miss']}” for “{first['term']}”",
    }


def _failure_rows(report: Report) -> Iterator[Row]:
    for system in report.ranked():
        yield from _misses(system)


def _misses(system: SystemReport) -> Iterator[Row]:
    for sentence, misses in system.diagnosis.failures:
        for term, near in misses:
            yield {
                "name": system.name,
                "line": sentence + 1,
                "term": shown(term),
                "near_miss": near.text if near else "",
                "causes": ", ".join(near.causes) if near else "absent",
            }
