"""Where each test set, entry and ranking goes in the archive."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations.samples import default_choice
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.human.rankings.sources import adopt_campaigns
from yakugo_platform.human.rankings.visible import Standings, evaluations_of, standings_of
from yakugo_platform.leaderboard.board import Board
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.release.naming import Names
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.downloads import DOCUMENTS, GLOSSARIES, LISTS, PAIRS, SOURCE, file_names
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

_ENDINGS = {SOURCE: ".txt", DOCUMENTS: ".tsv", LISTS: ".dic", PAIRS: ".jsonl"}
_ENDINGS |= {name: f".{name}" for name in GLOSSARIES}


@dataclass
class Part:
    """One test set's share of the archive."""

    board: Board
    folder: str
    """`PHASE/TRACK`, under `results` and `entries`."""
    collection: str
    """What mt-metrics-eval calls a test set: a folder that has each language pair once."""
    rankings: list[Standings]
    main_ranking: Standings | None

    @property
    def test_set(self) -> TestSet:
        return self.board.test_set

    @property
    def pair(self) -> str:
        return self.test_set.track.pair

    @cached_property
    def references(self) -> dict[str, list[str]]:
        references = texts_of(self.test_set).references
        return {f"ref{ascii_uppercase[n]}": lines for n, lines in enumerate(references)}

    @cached_property
    def names(self) -> dict[Submission, str]:
        """Every entry's. The ranked ones come first, best first, and so get the plain names."""
        places = {row["id"]: place for place, row in enumerate(self.board.rows)}
        entries = self.test_set.submissions.select_related("team").order_by("pk")
        names = Names(reserved=self.references)
        ordered = sorted(entries, key=lambda entry: places.get(entry.pk, len(places)))
        return {entry: names.new(str(entry)) for entry in ordered}

    @cached_property
    def ranked(self) -> list[Submission]:
        return list(self.names)[: len(self.board.rows)]

    @cached_property
    def systems(self) -> list[Submission]:
        """Those in `data`: the ranked entries, and other valid ones that people rated."""
        rated = {each.entry for each in self.main_ranking.systems} if self.main_ranking else set()
        others = list(self.names)[len(self.ranked) :]
        return self.ranked + [entry for entry in others if entry in rated and entry.is_valid]

    @cached_property
    def ranking_folders(self) -> dict[str, Standings]:
        names = Names()
        return {
            f"results/{self.folder}/human"
            + ("" if each is self.main_ranking else f"/{names.new(each.evaluation.name)}"): each
            for each in self.rankings
        }

    def data_path(self, folder: str, ending: str) -> str:
        return f"data/{self.collection}/{folder}/{self.pair}{ending}"

    @cached_property
    def paths(self) -> dict[str, str]:
        """Where each of the test set's downloads goes."""
        names = file_names(self.test_set)
        paths = {name: self.data_path("given-terms", _ENDINGS[name]) for name in names.for_teams}
        for plain, name in names.of_scored_terms.items():
            paths[name] = self.data_path("terms", _ENDINGS[plain])
        for name, label in zip(names.references, self.references, strict=True):
            paths[name] = self.data_path("references", f".{label}.txt")
        for name, folder in ((SOURCE, "sources"), (DOCUMENTS, "documents")):
            if name in paths:
                paths[name] = self.data_path(folder, _ENDINGS[name])
        return paths

    def output_path(self, entry: Submission) -> str:
        if entry in self.systems:
            return self.data_path("system-outputs", f"/{self.names[entry]}.txt")
        return f"entries/{self.folder}/other-outputs/{self.names[entry]}.txt"


def parts_of(viewer: Viewer) -> list[Part]:
    test_sets, rankings = list_test_sets(viewer.task), _rankings(viewer)
    main = default_choice([standings.evaluation for standings in rankings])
    phases = _folders([test_set.phase.slug for test_set in test_sets])
    tracks = _folders([test_set.track.slug for test_set in test_sets])
    pairs = Counter((test_set.phase, test_set.track.pair) for test_set in test_sets)
    parts = []
    for test_set in test_sets:
        phase, track = phases[test_set.phase.slug], tracks[test_set.track.slug]
        shares_pair = pairs[test_set.phase, test_set.track.pair] > 1
        own = [standings for standings in rankings if standings.evaluation.test_set == test_set]
        part = Part(
            Board(viewer, test_set),
            folder=f"{phase}/{track}",
            collection=f"{phase}.{track}" if shares_pair else phase,
            rankings=own,
            main_ranking=next((each for each in own if each.evaluation in main), None),
        )
        parts.append(part)
    return parts


def _rankings(viewer: Viewer) -> list[Standings]:
    """Published or not, and each up to date with its ratings."""
    adopt_campaigns(viewer.task)
    for evaluation in evaluations_of(viewer.task):
        update_ranking(evaluation)
    rankings = standings_of(viewer, list(evaluations_of(viewer.task)))
    return [standings for standings in rankings if standings.systems]


def _folders(slugs: list[str]) -> dict[str, str]:
    names = Names()
    return {slug: names.new(slug) for slug in dict.fromkeys(slugs)}
