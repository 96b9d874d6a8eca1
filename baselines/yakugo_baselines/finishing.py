"""What is done to an output's text after the search."""

from collections.abc import Sequence

from yakugo.languages import is_unspaced
from yakugo.terms import TermRule


def append_missing(output: str, terms: Sequence[str], rule: TermRule) -> str:
    gap = "" if is_unspaced(rule.language) else " "
    for term in sorted(terms, key=len, reverse=True):  # A long term may bring a short one with it.
        if not rule.meets(term, output):
            output = f"{output}{gap}{term}".strip()
    return output


def restore_case(output: str, terms: Sequence[str], rule: TermRule) -> str:
    """Give each term the case that it was listed in, where the rule let the model choose."""
    for term in sorted(terms, key=len):
        if term[1:] in output or len(term) < 2:
            continue
        for start, end in rule.spans(term, output)[:1]:
            if not output[start - 1 : start].isalnum() and not output[end : end + 1].isalnum():
                first = output[start] if term[0].islower() and start == 0 else term[0]
                output = output[:start] + first + term[1:] + output[end:]
    return output
