"""What is translated: a source with its terms."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from yakugo.formats.term_files import TermPair
from yakugo.messages import InputError


@dataclass(frozen=True)
class Sentence:
    source: str
    terms: Sequence[str] = ()
    pairs: Sequence[TermPair] = ()


def collect_sentences(
    sources: Sequence[str],
    terms: Sequence[Sequence[str]] | None,
    pairs: Sequence[Sequence[TermPair]] | None,
    languages: tuple[str, str],
) -> list[Sentence]:
    """Clean a caller's texts as a file's lines are cleaned."""
    for lists in (terms, pairs):
        if lists is not None and (
            len(lists) != len(sources) or any(isinstance(listed, str) for listed in lists)
        ):
            raise InputError(
                "Give a list of terms for each of the {count} sources.", count=len(sources)
            )
    sentences = []
    for index, source in enumerate(sources):
        paired = [
            {language: _clean(pair.get(language, "")) for language in languages}
            for pair in (pairs[index] if pairs else ())
        ]
        listed = map(_clean, terms[index]) if terms else (pair[languages[1]] for pair in paired)
        sentences.append(Sentence(_clean(source), list(filter(None, listed)), paired))
    return sentences


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\n", " ").strip()
