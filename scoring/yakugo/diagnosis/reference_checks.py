"""Warnings for the organiser of a test set. They speak of the reference: show no participant."""

from collections.abc import Iterator, Sequence

from yakugo.diagnosis.scripts import is_other_language
from yakugo.messages import Message, examples
from yakugo.terms import TermRule

_TERMS_NAMED = 10


def check_test_set(
    sources: Sequence[str] | None,
    references: Sequence[Sequence[str]],
    terms: Sequence[Sequence[str]],
    rule: TermRule,
) -> list[Message]:
    of_terms = _check_terms(references, terms, rule) if references else ()
    return [*_check_sentences(sources, references, rule), *of_terms]


def _check_sentences(
    sources: Sequence[str] | None, references: Sequence[Sequence[str]], rule: TermRule
) -> Iterator[Message]:
    if any(reference == sources for reference in references):
        yield Message("The reference is the same as the source.")
    elif any(is_other_language(reference, rule.language) for reference in references):
        yield Message(
            "The reference does not seem to be in the target language, “{language}”.",
            language=rule.language,
        )
    if empty := [i for i, lines in enumerate(zip(*references, strict=True)) if not any(lines)]:
        yield Message(
            "Sentences with an empty reference: {count} (lines {lines}).",
            count=len(empty),
            lines=examples(empty),
        )
    rows = enumerate(zip(*references, strict=True))
    if partial := [index for index, lines in rows if any(lines) and not all(lines)]:
        yield Message(
            "Sentences that one of the references leaves out: {count} (lines {lines}). "
            "They are scored against the others.",
            count=len(partial),
            lines=examples(partial),
        )
    if empty := [index for index, line in enumerate(sources or []) if not line]:
        yield Message(
            "Sentences with an empty source: {count} (lines {lines}).",
            count=len(empty),
            lines=examples(empty),
        )


def _check_terms(
    references: Sequence[Sequence[str]], terms: Sequence[Sequence[str]], rule: TermRule
) -> Iterator[Message]:
    if not any(terms):
        yield Message("No sentence has terms, so Exact+BLEU is plain BLEU.")
    for reference in references:
        terms = list(map(rule.missing, terms, reference))
    lacking = [(index, term) for index, missing in enumerate(terms) for term in missing]
    for index, term in lacking[:_TERMS_NAMED]:
        yield Message(
            "The reference of sentence {sentence} lacks its term “{term}”.",
            sentence=index + 1,
            term=term,
        )
    if len(lacking) > _TERMS_NAMED:
        yield Message(
            "In all, references lack {count} of their terms. "
            "If that is most of them, check that the term lists are in step with the sentences.",
            count=len(lacking),
        )
