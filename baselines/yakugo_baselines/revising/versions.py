"""A text's words, and which of them differ between two versions."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from yakugo.languages import base_language, is_unspaced
from yakugo.termlists.tagging import tag
from yakugo.terms.words import Span, word_spans


class Change(NamedTuple):
    """`new[start:end]` stands where the old text had `removed`. Either may be empty."""

    start: int
    end: int
    removed: str


def words(text: str, language: str) -> list[Span]:
    """What a user can point at. Punctuation counts, and Chinese goes by characters."""
    if base_language(language) == "ja":
        return [(token.start, token.end) for token in tag(text, language)]
    if is_unspaced(language):
        return word_spans(text)
    spans: list[Span] = []
    for start, end in word_spans(text):  # which takes Korean apart
        joins = spans and spans[-1][1] == start and text[start - 1 : start + 1].isalnum()
        spans.append((spans.pop()[0] if joins else start, end))
    return spans


def changes(old: str, new: str, language: str) -> list[Change]:
    """The words that differ, for marking. Spacing alone is no change."""
    marked = []
    for (start, end), before in ((n, o) for o, n in differences(old, new, language)):
        text, removed = new[start:end], old[slice(*before)].strip()
        start += len(text) - len(text.lstrip())
        if text.strip() or removed:
            marked.append(Change(start, start + len(text.strip()), removed))
    return marked


def differences(old: str, new: str, language: str) -> Iterator[tuple[Span, Span]]:
    """Spans of the old text and of the new, from the left. All between them is the same."""
    olds, news = words(old, language), words(new, language)
    texts = [old[slice(*span)] for span in olds], [new[slice(*span)] for span in news]
    blocks = SequenceMatcher(None, *texts, autojunk=False).get_matching_blocks()
    same = [(olds[i + k], news[j + k]) for i, j, size in blocks for k in range(size)]
    old_start = new_start = 0
    for (old_end, old_next), (new_end, new_next) in [*same, ((len(old), 0), (len(new), 0))]:
        if old[old_start:old_end] != new[new_start:new_end]:
            yield (old_start, old_end), (new_start, new_end)
        old_start, new_start = old_next, new_next
