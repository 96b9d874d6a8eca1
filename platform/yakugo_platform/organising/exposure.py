"""What one test set's downloads tell of another's secrets."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations

from yakugo.formats.given_terms import for_teams, terms_are_secret
from yakugo.messages import Message
from yakugo.terms import renderings
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.tasks.texts import texts_of

TELLING_PART = 0.5
"""Of a glossary, or of the scored terms. Two lists of one field have some in common anyway."""


class _Data:
    def __init__(self, test_set: TestSet) -> None:
        self.track, self.phase, self.texts = test_set.track, test_set.phase, texts_of(test_set)
        self.name = str(test_set)

    @cached_property
    def references(self) -> set[str]:
        return set().union(*self.texts.references) - {""}

    @cached_property
    def scored(self) -> set[tuple[str, str]]:
        return _by_source(self.texts.sources, self.texts.terms)

    @cached_property
    def handed_out(self) -> set[tuple[str, str]]:
        given = _by_source(self.texts.sources, for_teams(self.texts)["terms"])
        return given | self.scored if self.phase.gives_references else given

    @cached_property
    def glossary(self) -> set[tuple[str, ...]]:
        lists = self.texts.glossary["lists"] if self.texts.glossary else []
        return {tuple(entry) for entries in lists for entry in entries}

    @property
    def hands_out_own_terms(self) -> bool:
        return self.texts.given is None or self.phase.gives_references

    @property
    def lacks_given_terms(self) -> bool:
        given = for_teams(self.texts)
        return self.track.gives_other_terms and not (given["glossary"] or any(given["terms"]))


def exposures(task: Task, about: TestSet | None = None) -> list[Message]:
    """A warning for each thing that a team can read in one place, though another withholds it."""
    stored = list(TestSet.objects.filter(track__task=task).select_related("track", "phase"))
    every = {test_set: _Data(test_set) for test_set in stored}
    found = [
        _lacks_given_terms(data)
        for test_set, data in every.items()
        if about in (None, test_set) and data.lacks_given_terms
    ]
    for given, hidden in permutations(stored, 2):
        if about in (None, given, hidden) and not hidden.phase.gives_references:
            found += _references(every[given], every[hidden])
            found += _terms(every[given], every[hidden])
    return _joined(found)


def _joined(warnings: list[Message]) -> list[Message]:
    """One for all those that differ only in which test set withholds."""
    alike: dict[str, list[Message]] = {}
    for warning in warnings:
        alike.setdefault(str(_about(warning, [])), []).append(warning)
    return [
        _about(each[0], [str(one.values.get("hidden")) for one in each]) for each in alike.values()
    ]


def _about(warning: Message, hidden: list[str]) -> Message:
    values = {**warning.values, "hidden": ", ".join(dict.fromkeys(hidden))}
    return Message(warning.template, **values)


def _lacks_given_terms(data: _Data) -> Message:
    return Message(
        "{track} has no terms to give teams yet. Replace its files, with the given terms.",
        track=data.name,
    )


def _references(given: _Data, hidden: _Data) -> Iterator[Message]:
    is_reversed = given.track.source_language == hidden.track.target_language
    if is_reversed and (count := sum(line in hidden.references for line in given.texts.sources)):
        yield Message(
            "{count} sources of {given} are references of {hidden}. A team that enters {given}"
            " can read them.",
            count=count,
            given=given.track.slug,
            hidden=hidden.track.slug,
        )
    if given.phase.gives_references and (count := len(given.references & hidden.references)):
        yield Message(
            "{given} gives teams its references, and {count} of them are references of {hidden}"
            " too.",
            count=count,
            given=given.name,
            hidden=hidden.name,
        )


def _terms(given: _Data, hidden: _Data) -> Iterator[Message]:
    opens, closes = given.phase.opens, hidden.phase.closes
    is_too_late = opens and closes and closes <= opens
    if is_too_late or given.track.pair != hidden.track.pair or not terms_are_secret(hidden.texts):
        return
    share = len(given.handed_out & hidden.scored) / max(len(hidden.scored), 1)
    # Other terms meet a few of the scored ones by chance, and nobody can tell which.
    if share > (0 if given.hands_out_own_terms else TELLING_PART):
        yield Message(
            "{given} hands out {percent}% of the terms that are scored in secret in {hidden}. Its"
            " teams can use them there too, unless it opens after the deadline there.",
            percent=max(1, round(100 * share)),
            given=given.name,
            hidden=hidden.name,
        )
    elif given.hands_out_own_terms and not hidden.hands_out_own_terms:
        share = len(given.glossary & hidden.glossary) / max(len(hidden.glossary), 1)
        if share > TELLING_PART:
            yield Message(
                "{given} hands out the glossary that is withheld in {hidden}. Its teams can use it"
                " there too, unless it opens after the deadline there.",
                given=given.name,
                hidden=hidden.name,
            )


def _by_source(sources: list[str], lists: list[list[str]]) -> set[tuple[str, str]]:
    return {
        (source, rendering)
        for source, terms in zip(sources, lists, strict=True)
        for term in terms
        for rendering in renderings(term)
    }
