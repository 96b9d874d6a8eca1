"""What `yakugo correlate` prints."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from yakugo.commands.output import Format, note, print_result, print_table
from yakugo.messages import InputError
from yakugo.tables import Column, Row

if TYPE_CHECKING:
    from yakugo.correlation.results import Correlations
    from yakugo.correlation.verdicts import Verdict


class View(StrEnum):
    metrics = "metrics"
    pairs = "pairs"
    systems = "systems"
    segments = "segments"
    segment_pairs = "segment-pairs"
    translations = "translations"


Table = tuple[list[Column], Sequence[Row]]

_LEAD = (Column("a", "Metric"), Column("b", "Against"))
_PAIR_COLUMNS = (
    *_LEAD,
    Column("n", "n", 0),
    Column("difference", "Lead in Spearman", 3),
    Column("difference_span", "95% interval"),
    Column("p", "p", 3),
    Column("pearson_difference", "In Pearson", 3),
    Column("pearson_p", "p", 3),
    Column("kendall_difference", "In Kendall", 3),
    Column("kendall_p", "p", 3),
    Column("pairwise_accuracy_difference", "In accuracy", 3),
    Column("pairwise_accuracy_p", "p", 3),
)
_SEGMENT_PAIR_COLUMNS = (
    Column("measure", "Measure"),
    *_LEAD,
    Column("difference", "Lead", 3),
    Column("difference_span", "95% interval"),
    Column("p", "p", 3),
)


def print_correlations(result: "Correlations", view: View | None, form: Format) -> None:
    from yakugo.correlation.results import FIGURES, MEASURES

    if all(system.human is not None and system.human <= 0 for system in result.systems):
        note("The human scores are negative, so the one nearest zero is the best.")
    whole = result.to_json()
    if view is View.translations:
        whole["translations"] = list(_translations(result)[1])
    if view or form is not Format.table:
        print_result(form, whole, *_table(result, view or View.metrics, form))
        return
    print_table(*_table(result, View.metrics, form))
    _print_verdicts(result.verdicts, FIGURES)
    print()
    if result.by_segment:
        print("On the rated segments:\n")
        print_table(*_table(result, View.segments, form))
        for part in result.by_segment:
            _print_verdicts(() if part.domain else part.verdicts, MEASURES, part.track)
    else:
        # With nothing to test, the points themselves say most.
        print_table(*_table(result, View.pairs if result.pairs else View.systems, form))


def _print_verdicts(
    verdicts: Iterable["Verdict"], titles: Mapping[str, str], track: str = ""
) -> None:
    rows = [
        {"measure": titles[each.measure], "verdict": " ".join(map(str, each.messages()))}
        for each in verdicts
    ]
    if rows:
        print()
        print_table([Column("measure", track or "By"), Column("verdict", "At p < 0.05")], rows)


def _table(result: "Correlations", view: View, form: Format) -> Table:
    from yakugo.correlation.results import Agreement, agreement_rows, with_interval_cells

    if view is View.systems:
        return _points(result)
    if view is View.translations:
        return _translations(result)
    columns = [Column("track", "Track")] if result.tracks else []
    if view in (View.metrics, View.pairs):
        columns += _PAIR_COLUMNS if view is View.pairs else result.COLUMNS
        rows = [
            with_interval_cells(vars(row)) | {"track": track, "cluster": number}
            for number, (track, part) in enumerate([("pooled", result), *result.tracks.items()])
            for row in (part.pairs if view is View.pairs else part.metrics)
        ]
    else:
        _require_segments(result)
        columns += [Column("domain", "Domain")] * any(part.domain for part in result.by_segment)
        columns += Agreement.COLUMNS if view is View.segments else _SEGMENT_PAIR_COLUMNS
        key = "metrics" if view is View.segments else "pairs"
        rows = agreement_rows(result.to_json()["by_segment"], key)
    if form is Format.csv:
        columns = [part for column in columns for part in _with_ends(column)]
    rows = [row | {"note": _note(row)} for row in rows]
    return columns + [Column("note", "Note")] * any(row["note"] for row in rows), rows


def _with_ends(column: Column) -> list[Column]:
    if not column.key.endswith("_span"):
        return [column]
    return [Column(column.key.replace("_span", end), "") for end in ("_low", "_high")]


def _note(row: Row) -> str:
    is_constant = row.get("pearson", row.get("segment_pearson", 0)) is None
    return "too few to judge" if row.get("too_few") else "constant" * is_constant


def _points(result: "Correlations") -> Table:
    columns = [Column("track", "Track")] if result.tracks else []
    columns += [Column("system", "System"), Column("human score", "Human score", 3)]
    columns += [Column(metric.name, metric.name, 3) for metric in result.metrics]
    return columns, [
        {"track": point.track, "system": point.name, "human score": point.human, **point.metrics}
        for point in result.systems
    ]


def _translations(result: "Correlations") -> Table:
    from yakugo.correlation.segments import LABELS

    _require_segments(result)
    scores = dict.fromkeys(["human", *(metric.name for metric in result.metrics)])
    columns = [Column(key, key) for key in LABELS] + [Column(key, key, 3) for key in scores]
    return columns, [row for track in result.rated for row in track.rows()]


def _require_segments(result: "Correlations") -> None:
    if not result.by_segment:
        raise InputError(
            "That needs scores by segment: a table with a column “segment”, or --ratings."
        )
