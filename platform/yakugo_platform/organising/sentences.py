"""A test set's sentences one by one: reading them, and correcting them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

from yakugo.diagnosis.failures import marked
from yakugo.diagnosis.reference_checks import check_sentence
from yakugo.formats.files import one_line
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.limits import check_reference_count, check_sentences, check_terms
from yakugo.messages import InputError, Message
from yakugo.terms import any_of, renderings, shown
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.setting_up import delete_unused
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet, Texts, Track
from yakugo_platform.tasks.texts import KEPT_TEST_SETS, texts_of


@dataclass
class Sentence:
    track: Track
    number: int
    source: str
    references: list[str]
    terms: list[str]
    given: list[str]
    """For reading: what teams get in place of `terms`."""
    has_glossary: bool

    @cached_property
    def lacking(self) -> list[str]:
        """The terms that no reference has."""
        lacking = [] if self.has_glossary else self.terms
        for reference in self.references:
            lacking = self.track.rule.missing(lacking, reference)
        return lacking

    @property
    def shown_terms(self) -> list[tuple[str, bool]]:
        return [(shown(term), term in self.lacking) for term in self.terms]

    @property
    def has_fault(self) -> bool:
        return bool(self.lacking) or not (self.source and any(self.references))

    @property
    def marked_references(self) -> list[object]:
        return [marked(line, self.terms, self.track.rule) for line in self.references]


def sentences_of(
    track: Track, texts: Texts | Sentences, indexes: Iterable[int] | None = None
) -> list[Sentence]:
    """Those at these indexes, or else all."""
    return [
        Sentence(
            track,
            index + 1,
            (texts.sources or [])[index],
            [lines[index] for lines in texts.references],
            texts.terms[index],
            list(map(shown, texts.given["terms"][index])) if texts.given else [],
            bool(texts.glossary),
        )
        for index in (range(len(texts.terms)) if indexes is None else indexes)
    ]


def faulty_indexes(test_set: TestSet) -> list[int]:
    return _faulty_indexes(test_set, test_set.revision)


@lru_cache(maxsize=KEPT_TEST_SETS)
def _faulty_indexes(test_set: TestSet, revision: UUID) -> list[int]:
    every = sentences_of(test_set.track, texts_of(test_set))
    return [index for index, sentence in enumerate(every) if sentence.has_fault]


def mentioning(texts: Texts, words: str, indexes: Iterable[int]) -> list[int]:
    """Those whose number this is, or whose source, references or terms hold these words."""

    def holds(index: int) -> bool:
        lines = [each[index] for each in (texts.sources, *texts.references)]
        return any(words.lower() in text.lower() for text in (*lines, *texts.terms[index]))

    return [index for index in indexes if words == str(index + 1) or holds(index)]


def term_rows(track: Track, texts: Texts, index: int) -> list[tuple[str, str]]:
    """Each of a sentence's terms, after its source term if that is known."""
    if texts.term_pairs is None:
        return [("", term) for term in texts.terms[index]]
    source, target = track.languages
    return [(pair.get(source, ""), pair[target]) for pair in texts.term_pairs[index]]


def typed_term(typed: str) -> str:
    return any_of(renderings(one_line(typed)))


class Correction(NamedTuple):
    source: str
    references: list[str]
    terms: list[tuple[str, str]]
    """Rows, as `term_rows` gives them."""

    @classmethod
    def typed(
        cls, source: str, references: Sequence[str], terms: Sequence[tuple[str, str]]
    ) -> "Correction":
        """Cleaned as a file's lines are, and without empty rows."""
        rows = [(one_line(original), typed_term(term)) for original, term in terms]
        for original in (original for original, term in rows if original and not term):
            raise InputError("Give a translation of “{term}”, or clear its row.", term=original)
        return cls(one_line(source), list(map(one_line, references)), [r for r in rows if r[1]])

    def warnings(self, track: Track, index: int) -> list[Message]:
        terms = [term for _, term in self.terms]
        return check_sentence(index, self.source, self.references, terms, track.rule)

    def logged(self) -> dict[str, str]:
        references = {f"reference {n}": line for n, line in enumerate(self.references, 1)}
        terms = "; ".join(" → ".join(filter(None, row)) for row in self.terms)
        return {"source": self.source, **references, "terms": terms}


@organiser_action
def correct_sentence(
    viewer: Viewer,
    test_set: TestSet,
    index: int,
    source: str,
    references: Sequence[str],
    terms: Sequence[tuple[str, str]],
) -> None:
    track, texts = test_set.track, Texts.objects.get(pk=test_set.pk)
    if index >= len(texts.sources) or len(references) != len(texts.references):
        raise InputError("The data was replaced meanwhile. Open the sentence again.")
    stored = [lines[index] for lines in texts.references]
    old = Correction(texts.sources[index], stored, term_rows(track, texts, index))
    new = Correction.typed(source, references, terms)
    if texts.glossary:
        new = new._replace(terms=old.terms)
    if new == old:
        return
    columns = [texts.sources, *texts.references]
    for lines, line in zip(columns, [new.source, *new.references], strict=True):
        lines[index] = line
        check_sentences(lines)
    if new.terms != old.terms:
        texts.terms[index] = [term for _, term in new.terms]
        check_terms(texts.terms)
        if texts.term_pairs is not None:
            languages = track.languages
            texts.term_pairs[index] = [dict(zip(languages, row, strict=True)) for row in new.terms]
    set_texts(track, test_set.phase, texts, viewer.account)
    before, after = old.logged(), new.logged()
    record(
        viewer.task,
        viewer.account,
        Message("Corrected sentence {number} of {track}.", number=index + 1, track=str(test_set)),
        {name: (text, after[name]) for name, text in before.items() if text != after[name]},
    )


@organiser_action
def set_reference(
    viewer: Viewer, test_set: TestSet, column: int | None, lines: Mapping[int, str]
) -> int:
    """Replace some lines of one reference, or with no column add a reference. Returns which."""
    texts = Texts.objects.get(pk=test_set.pk)
    if column is None:
        column, changes = len(texts.references), {}
        texts.references.append([""] * len(texts.sources))
        check_reference_count(len(texts.references))
    else:
        changes = {f"line {n + 1}": (texts.references[column][n], new) for n, new in lines.items()}
    for index, line in lines.items():
        texts.references[column][index] = line
    check_sentences(texts.references[column])
    set_texts(test_set.track, test_set.phase, texts, viewer.account)
    message = Message(
        "Accepted new lines into reference {number} of {track}: {count}.",
        number=column + 1,
        track=str(test_set),
        count=len(lines),
    )
    record(viewer.task, viewer.account, message, changes)
    return column


@organiser_action
def delete_data(viewer: Viewer, test_set: TestSet) -> None:
    delete_unused(test_set)
    record(
        viewer.task, viewer.account, Message("Deleted the data of {track}.", track=str(test_set))
    )
