"""Places in a text, as a user means them."""

from itertools import takewhile

from yakugo.languages import is_in_word, is_unspaced
from yakugo.terms.words import Span
from yakugo_baselines.constraints import Phrase, in_order
from yakugo_baselines.revising.versions import words


def whole_words(text: str, span: Span, language: str) -> Span:
    """Without spaces at its edges, and with all of any word that it cuts."""
    start, end = span
    if not (phrase := text[start:end]).strip():
        return start, start
    start, end = end - len(phrase.lstrip()), start + len(phrase.rstrip())
    while _cuts_word(text, start, language):
        start -= 1
    while _cuts_word(text, end, language):
        end += 1
    return start, end


def with_space(text: str, span: Span) -> Span:
    """Words that go take a space with them."""
    start, end = span
    before, after = text[:start][-1:], text[end:][:1]
    if after == " " and before in ("", " "):
        return start, end + 1
    return start - (before == " " and not (after and is_in_word(after))), end


def set_apart(phrase: str, text: str, span: Span, language: str) -> tuple[Span, str]:
    """Where and how to write a phrase in place of the span.

    At a word's edge it does not run into that word, and a comma or full stop gets no space before.
    """
    (start, end), new = span, Phrase(phrase, language)
    left = not (_cuts_word(text, start, language) or new.can_follow(text[:start]))
    right = not (_cuts_word(text, end, language) or new.can_precede(text[end:]))
    start -= phrase[:2].rstrip() in (",", ".") and text[:start].endswith(" ")
    return (start, end), " " * left + phrase + " " * right


def or_neighbours(text: str, span: Span, language: str) -> Span:
    """The span or, if it is blank, the words on both sides of it."""
    start, end = span
    if text[start:end].strip():
        return span
    spans = words(text, language)
    first = max((a for a, _ in spans if a < start), default=start)
    return first, min((b for _, b in spans if b > end), default=end)


def relocated(old: str, spans: list[Span], new: str, least_end: int, language: str) -> list[Span]:
    """Where the old text's spans are in a new one that has them in order.

    Of several places, a phrase takes the one whose surroundings are most like its old ones.
    """
    phrases = [Phrase(old[start:end], language) for start, end in spans]
    found: list[Span] = []
    for start, end in spans:
        phrase, *phrases = phrases
        places = {
            (a, b): shared(old[:start][::-1], new[:a][::-1]) + shared(old[end:], new[b:])
            for a, b in phrase.spans(new, found[-1][1] if found else 0)
            if b >= least_end and len(in_order(phrases, new, b)) == len(phrases)
        }
        found.append(max(places, key=places.__getitem__))
    return found


def shared(one: str, other: str) -> int:
    """How many first characters are the same."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _cuts_word(text: str, place: int, language: str) -> bool:
    is_inner = 0 < place < len(text) and not is_unspaced(language)
    return is_inner and all(map(is_in_word, text[place - 1 : place + 1]))
