"""One post-edit's HTER (Snover et al. 2006), and its word and gap tags as MLQE-PE has them."""

from dataclasses import dataclass
from functools import cache, cached_property

from yakugo.formats.files import one_line
from yakugo.languages import language_code
from yakugo.messages import InputError
from yakugo.metrics.edits import count_edits
from yakugo.metrics.levenshtein import DELETE, INSERT, MATCH, Table, Words
from yakugo.metrics.tokenizers import Tokenizer, default_tokenizer

OK, BAD = "OK", "BAD"
GRADES = ("S", "A", "B", "C", "D")
"""NICT's grades of an output, best first."""
MOST_WORDS = 10_000
"""In a post-edit. The alignment's memory grows with it, times the output's."""


@dataclass(frozen=True)
class PostEdit:
    """The words of an output and of its post-edit. Each figure is computed when first read."""

    words: Words
    edited_words: Words

    def __post_init__(self) -> None:
        if len(self.edited_words) > MOST_WORDS:
            raise InputError(
                "A post-edit has more words than the limit of {limit}.",
                limit=MOST_WORDS,
            )

    @cached_property
    def edits(self) -> int:
        """TER's insertions, deletions, substitutions and shifts, ignoring case."""
        return count_edits(*self._lowered, may_drift=True)

    @property
    def hter(self) -> float:
        """From 0 to 1. Deleting every word gives 1, and leaving an empty output empty gives 0."""
        length = max(len(self.edited_words), 1)
        # So many deletions reach the cap, and a looping output is costly to search for shifts.
        return 1.0 if len(self.words) >= 2 * length else min(self.edits / length, 1.0)

    @cached_property
    def alignment(self) -> list[tuple[int | None, int | None]]:
        """Each word's index beside its edited word's, or beside None. It ignores case, and has
        no shifts."""
        words, edited = self._lowered
        trace = MATCH * len(words) if words == edited else Table(words, edited).trace()
        own, other = iter(range(len(words))), iter(range(len(edited)))
        return [
            (None if edit == INSERT else next(own), None if edit == DELETE else next(other))
            for edit in trace
        ]

    @property
    def tags(self) -> list[str]:
        """For each word of the output: OK if it was kept, in its own case, and else BAD."""
        return [
            OK if other is not None and self.words[own] == self.edited_words[other] else BAD
            for own, other in self.alignment
            if own is not None
        ]

    @property
    def gaps(self) -> list[str]:
        """Before each word, and after the last: BAD where a word was inserted."""
        gaps = [OK]
        for own, _ in self.alignment:
            if own is None:
                gaps[-1] = BAD
            else:
                gaps.append(OK)
        return gaps

    @property
    def all_tags(self) -> list[str]:
        """Gaps and words in turn, as in MLQE-PE's files."""
        tags = [OK] * (2 * len(self.words) + 1)
        tags[::2], tags[1::2] = self.gaps, self.tags
        return tags

    @cached_property
    def _lowered(self) -> tuple[Words, Words]:
        return list(map(str.lower, self.words)), list(map(str.lower, self.edited_words))


def post_edit(output: str, edited: str, language: str, tokenize: str | None = None) -> PostEdit:
    """`tokenize` names one of BLEU's tokenisers. By default it is the language's own."""
    return PostEdit(*tokenizer_for(language, tokenize)([one_line(output), one_line(edited)]))


def tokenizer_for(language: str, tokenize: str | None = None) -> Tokenizer:
    language = language_code(language)
    return tokenizer_named(tokenize or default_tokenizer(language))


@cache
def tokenizer_named(name: str) -> Tokenizer:
    return Tokenizer(name)
