"""What is done to an output's text after the search."""

from collections.abc import Sequence

from yakugo.languages import is_unspaced
from yakugo.messages import Message
from yakugo.terms import TermRule, renderings
from yakugo_baselines.constraints import Phrase
from yakugo_baselines.sentences import Sentence


def append_missing(output: str, terms: Sequence[str], rule: TermRule) -> str:
    gap = "" if is_unspaced(rule.language) else " "
    for term in sorted(terms, key=len, reverse=True):  # A long term may bring a short one with it.
        if not rule.meets(term, output):
            output = f"{output}{gap}{renderings(term)[0]}".strip()
    return output


def conflicts(
    sentences: Sequence[Sentence], outputs: Sequence[str], language: str
) -> list[Message]:
    """Why a banned phrase is still there."""
    staying = dict.fromkeys(
        banned
        for sentence, output in zip(sentences, outputs, strict=True)
        for banned in sentence.constraints.banned
        if Phrase(banned, language, any_case=True).find(output)
    )
    return [
        Message(
            "“{phrase}” is crossed out, but stays where it is part of a term, a pick or what was "
            "typed.",
            phrase=banned,
        )
        for banned in staying
    ]


def restore_case(output: str, terms: Sequence[str], rule: TermRule) -> str:
    """Write each term as it was listed, where the rule let the model choose another case.

    A capital that opens a sentence stays, and so does the case of a term inside a compound.
    """
    for term in sorted(terms, key=len):
        spans = [span for span in rule.spans(term, output) if rule.stands_alone(output, *span)]
        if not spans or any(output[start:end] == term for start, end in spans):
            continue
        before, found, after = (
            output[: spans[0][0]],
            output[slice(*spans[0])],
            output[spans[0][1] :],
        )
        opens_sentence = found[0].isupper() and not before.rstrip(" ,")[-1:].isalnum()
        output = before + (term[0].title() + term[1:] if opens_sentence else term) + after
    return output
