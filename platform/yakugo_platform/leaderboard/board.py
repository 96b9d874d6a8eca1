"""A test set's leaderboard, as one viewer may see it. Pages, downloads and the API all use this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import F, FloatField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Round
from django.utils.translation import gettext

from yakugo.metrics.catalog import METRICS
from yakugo.metrics.significance import Standing
from yakugo_platform.access import Viewer
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.domains import domain_groups
from yakugo_platform.submissions.models import Submission
from yakugo_platform.submissions.stored import official_bootstrap, statistics_by_id
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.web.caveats import told

UNRANKED_PER_PAGE = 20
HUMAN_KEYS = ("human", "human_z")
_CAVEATS = "human_caveats"
_FIELDS = (
    "pk",
    "team_id",
    "team__name",
    "name",
    "signature",
    "scores",
    "intervals",
    "human_scores",
)

Row = dict[str, Any]


@dataclass
class Board:
    viewer: Viewer
    test_set: TestSet

    def __post_init__(self) -> None:
        if not self.viewer.may_see_leaderboard(self.test_set.phase):
            raise Forbidden("The organisers have hidden this leaderboard.")

    @classmethod
    def named_rows(cls, viewer: Viewer, test_sets: Sequence[TestSet]) -> list[list[Row]]:
        """Several boards' ranked entries, oldest first, in two queries and without ranks.

        Anonymous entries are left out, so that nothing can join them across the boards.
        """
        boards = {(each.pk, each.revision): cls(viewer, each) for each in test_sets}
        entries = Submission.objects.filter(test_set__in=test_sets)
        ranked = entries.valid().filter(pk__in=entries.ranked_ids()).order_by("pk")
        rows: dict[tuple[int, UUID], list[Row]] = {key: [] for key in boards}
        for entry in ranked.values(*_FIELDS, "test_set", "test_set__revision"):
            if (key := (entry["test_set"], entry["test_set__revision"])) in boards:
                row = boards[key]._row(entry)
                if row["id"] or row["baseline"]:
                    rows[key].append(row)
        return list(rows.values())

    @cached_property
    def rows(self) -> list[Row]:
        """Each team's primary entry, and the baselines, best first."""
        rows = [
            standing._asdict() | self._row(entry, place)
            for place, (entry, standing) in enumerate(self._ranked, 1)
        ]
        if self.domains:
            known = tuple((entry["pk"], len(entry["scores"])) for entry, _ in self._ranked)
            found = _domain_scores(self.test_set, self.test_set.revision, known, self._is_exact)
            for row, (pk, _) in zip(rows, known, strict=True):
                row["domains"] = {name: self._rounded(of) for name, of in found.get(pk, {}).items()}
        return rows

    @cached_property
    def domains(self) -> dict[str, int]:
        """The number of sentences in each group that a ranked row has scores for."""
        groups = domain_groups(self.test_set, self._is_exact)
        return {name: len(lines) for name, lines in groups.items()}

    @cached_property
    def _ranked(self) -> list[tuple[Row, Standing]]:
        entries = list(self._entries.filter(pk__in=self._ranked_ids).values(*_FIELDS))
        metric = self.test_set.track.official_metric
        scores = tuple(sorted((entry["pk"], entry["scores"][metric]) for entry in entries))
        standings = _standings(scores, metric, self._decimals(metric), self.test_set.revision)
        entries.sort(key=lambda entry: (standings[entry["pk"]].rank, entry["pk"]))
        return [(entry, standings[entry["pk"]]) for entry in entries]

    def unscored(self) -> Counter[str]:
        """How many entries have each status in which an official score is still to come."""
        awaited = Q(status=Submission.Status.WAITING, withdrawn_at=None, disqualification="")
        entries = self.test_set.submissions.filter(awaited | Q(status__in=Submission.PENDING))
        return Counter(entries.values_list("status", flat=True))

    def unranked(self, page_number: object, sort: str = "", descending: bool = True) -> Page:
        """The other entries, latest first unless `sort` names a column."""
        entries = self._entries.exclude(pk__in=self._ranked_ids)
        if not self._shows_names:
            entries = entries.filter(team=self.viewer.team)
        column = self._sortable(sort)
        order = column.desc(nulls_last=True) if descending else column.asc(nulls_last=True)
        listed = entries.order_by(order, "-pk").values(*_FIELDS)
        page = Paginator(listed, UNRANKED_PER_PAGE).get_page(str(page_number))
        page.object_list = [{"rank": None} | self._row(entry) for entry in page.object_list]
        return page

    @property
    def signature(self) -> str:
        return self.rows[0]["signature"] if self.rows else ""

    @cached_property
    def caveats(self) -> list[str]:
        """Of the human scores."""
        published = (entry["human_scores"] or {} for entry, _ in self._ranked)
        return told(each for scores in published for each in scores.get(_CAVEATS, []))

    @cached_property
    def keys(self) -> list[str]:
        """The figures that at least one ranked entry has, the official one first."""
        keys = (*self.test_set.track.metric_keys, *HUMAN_KEYS)
        return [key for key in keys if any(key in row for row in self.rows)]

    @cached_property
    def metrics(self) -> list[str]:
        """Those of `keys` that are not people's."""
        return [key for key in self.keys if key not in HUMAN_KEYS]

    def is_error_rate(self, key: str) -> bool:
        """Whether lower is better."""
        if key in HUMAN_KEYS:
            return any(row.get("human_lower_is_better") for row in self.rows)
        return key in self.metrics and not METRICS[key].higher_is_better

    def _sortable(self, key: str) -> Any:
        if key not in self.test_set.track.metric_keys:
            return F({"team": "team__name", "name": "name"}.get(key, "pk"))
        score, decimals = Cast(KT(f"scores__{key}"), FloatField()), self._decimals(key)
        return score if decimals is None else Round(score, decimals)

    def _decimals(self, metric: str) -> int | None:
        """Those that ranks and sorting may use. An order by hidden ones would give them away."""
        return self.viewer.score_decimals(self.test_set, metric)

    @property
    def _is_exact(self) -> bool:
        return self.viewer.may_read_references(self.test_set.phase)

    def _rounded(self, scores: Any) -> Any:
        return self.viewer.rounded_scores(self.test_set, scores)

    @property
    def _entries(self) -> QuerySet:
        # A revision that lands during a request leaves nothing, rather than a mixed table.
        return self.test_set.submissions.valid().filter(test_set__revision=self.test_set.revision)

    @cached_property
    def _ranked_ids(self) -> list[int]:
        return self.test_set.submissions.ranked_ids()

    @property
    def _shows_names(self) -> bool:
        return self.viewer.may_see_names(self.test_set.phase)

    def _row(self, entry: Row, place: int = 0) -> Row:
        is_baseline = entry["team_id"] is None
        is_own = self.viewer.team is not None and entry["team_id"] == self.viewer.team.pk
        is_open = self._shows_names or is_own
        if is_baseline:
            team, name = gettext("Baseline"), entry["name"]
        elif is_open:
            team, name = entry["team__name"], entry["name"]
        else:
            team, name = gettext("Anonymous"), gettext("Entry {place}").format(place=place)
        return {
            "id": entry["pk"] if is_open else None,
            "team": team,
            "name": name,
            "baseline": is_baseline,
            "own": is_own,
            **self._rounded(entry["scores"]),
            **{k: score for k, score in (entry["human_scores"] or {}).items() if k != _CAVEATS},
            "intervals": self._rounded(entry["intervals"]),
            "signature": entry["signature"],
        }


@lru_cache(maxsize=64)
def _standings(
    scores: tuple[tuple[int, float], ...], metric: str, decimals: int | None, revision: UUID
) -> dict[int, Standing]:
    standings = (
        official_bootstrap(dict(scores), metric).standings(metric, decimals) if scores else []
    )
    return dict(zip(dict(scores), standings, strict=True))


@lru_cache(maxsize=64)
def _domain_scores(
    test_set: TestSet, revision: UUID, entries: tuple[tuple[int, int], ...], is_exact: bool
) -> dict[int, dict[str, dict[str, float]]]:
    """Each entry is its id and its number of scores, since the slower ones arrive later."""
    groups = domain_groups(test_set, is_exact)
    return {
        pk: {name: statistics.subset(lines).scores() for name, lines in groups.items()}
        for pk, statistics in statistics_by_id(test_set, dict(entries))
    }
