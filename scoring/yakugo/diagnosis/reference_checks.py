"""Warnings for the organiser of a test set. They speak of the reference: show no participant."""

from collections.abc import Iterator, Sequence

from yakugo.diagnosis.scripts import is_other_language
from yakugo.messages import Message, examples
from yakugo.terms import TermRule, shown

_TERMS_NAMED = 10


def check_test_set(
    sources: Sequence[str] | None,
    references: Sequence[Sequence[str]],
    terms: Sequence[Sequence[str]] | None,
    rule: TermRule,
) -> list[Message]:
    """`terms` is None where the test set is meant to have none."""
    warnings = [*_check_files(sources, references, rule), *_check_blanks(sources, references)]
    if terms is None or not references:
        return warnings
    if not any(terms):
        warnings.append(Message("No sentence has terms, so every sentence passes."))
    return [*warnings, *_check_terms(references, terms, rule)]


def check_sentence(
    index: int, source: str, references: Sequence[str], terms: Sequence[str], rule: TermRule
) -> list[Message]:
    """Those of the test set's warnings that this one sentence would cause."""
    columns = [[line] for line in references]
    return [*_check_blanks([source], columns, index), *_check_terms(columns, [terms], rule, index)]


def _check_files(
    sources: Sequence[str] | None, references: Sequence[Sequence[str]], rule: TermRule
) -> Iterator[Message]:
    if any(reference == sources for reference in references):
        yield Message("The reference is the same as the source.")
    elif any(is_other_language(reference, rule.language) for reference in references):
        yield Message(
            "The reference does not seem to be in the target language, “{language}”.",
            language=rule.language,
        )
    for reference in references:
        tabbed = [index for index, line in enumerate(reference) if "\t" in line]
        if len(tabbed) > len(reference) / 10:
            yield Message(
                "Lines of a reference that have a tab: {count} (lines {lines}). "
                "If it separates two references, give each as a file of its own.",
                count=len(tabbed),
                lines=examples(tabbed),
            )


def _check_blanks(
    sources: Sequence[str] | None, references: Sequence[Sequence[str]], first: int = 0
) -> Iterator[Message]:
    rows = list(enumerate(zip(*references, strict=True), first))
    if empty := [index for index, lines in rows if not any(lines)]:
        yield Message(
            "Sentences with an empty reference: {count} (lines {lines}).",
            count=len(empty),
            lines=examples(empty),
        )
    if partial := [index for index, lines in rows if any(lines) and not all(lines)]:
        yield Message(
            "Sentences that one of the references leaves out: {count} (lines {lines}). "
            "They are scored against the others.",
            count=len(partial),
            lines=examples(partial),
        )
    if empty := [index for index, line in enumerate(sources or [], first) if not line]:
        yield Message(
            "Sentences with an empty source: {count} (lines {lines}).",
            count=len(empty),
            lines=examples(empty),
        )


def _check_terms(
    references: Sequence[Sequence[str]],
    terms: Sequence[Sequence[str]],
    rule: TermRule,
    first: int = 0,
) -> Iterator[Message]:
    for reference in references:
        terms = list(map(rule.missing, terms, reference))
    lacking = [(index, term) for index, missing in enumerate(terms, first) for term in missing]
    for index, term in lacking[:_TERMS_NAMED]:
        yield Message(
            "The reference of sentence {sentence} lacks its term “{term}”.",
            sentence=index + 1,
            term=shown(term),
        )
    if len(lacking) > _TERMS_NAMED:
        yield Message(
            "In all, references lack {count} of their terms. "
            "If that is most of them, check that the term lists are in step with the sentences.",
            count=len(lacking),
        )
