"""What every form of glossary holds: concepts, each with its terms by language."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from yakugo.languages import best_tags, language_fit
from yakugo.languages.matching import OTHER_SCRIPT
from yakugo.messages import InputError

Term = tuple[str, str, bool]
"""Its language's tag, its text, and whether it is marked as not to be used."""

_MOST_NAMED = 12


class Termbase:
    def __init__(self, concepts: Iterable[Iterable[Term]]) -> None:
        self._concepts: list[dict[str, list[str]]] = []
        self._tags: dict[str, None] = {}
        self._rejected = 0
        self._pairs: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for terms in concepts:
            concept: dict[str, list[str]] = {}
            for tag, text, is_rejected in terms:
                if text:
                    self._tags[tag] = None
                    self._rejected += is_rejected
                    if not is_rejected:
                        concept.setdefault(tag, []).append(_single_spaced(text))
            self._concepts.append(concept)

    def add_pairs(self, tags: tuple[str, str], first: list[str], second: list[str]) -> None:
        """Concepts with one current term in each of two languages, many times faster."""
        if first:
            self._tags |= dict.fromkeys(tags)
            self._pairs[tags] = list(
                zip(_each_single_spaced(first), _each_single_spaced(second), strict=True)
            )

    def entries(self, languages: tuple[str, str]) -> list[tuple[str, str]]:
        """Every pairing of a concept's terms, in the variants that serve the languages best."""
        serving = [self._serving(*languages), self._serving(*languages[::-1])]

        @cache
        def chosen(tags: tuple[str, ...]) -> list[tuple[str, str]]:
            sides = zip(serving, languages, strict=True)
            source, target = (best_tags([t for t in tags if t in ok], code) for ok, code in sides)
            return list(product(source, target))

        entries = [
            entry
            for concept in self._concepts
            for source, target in chosen(tuple(concept))
            for entry in product(concept[source], concept[target])
        ]
        for tags, pairs in self._pairs.items():
            if tags in chosen(tags):
                entries += pairs
            elif tags[::-1] in chosen(tags):
                entries += [pair[::-1] for pair in pairs]
        if entries:
            return entries
        if self._tags and not all(serving):
            raise lacks_language(languages[bool(serving[0])], self._tags)
        if self._rejected:
            raise InputError(
                "It has no entry with a current term in both {source} and {target}. Terms that "
                "are left out as deprecated, forbidden or the like: {count}.",
                source=languages[0],
                target=languages[1],
                count=self._rejected,
            )
        raise InputError(
            "It has no entry with a term in both {source} and {target}.",
            source=languages[0],
            target=languages[1],
        )

    def _serving(self, language: str, other: str) -> set[str]:
        """Another script serves only if the file lacks the right one, not for a single concept."""
        fits = {tag: language_fit(tag, language) for tag in self._tags}
        least = OTHER_SCRIPT + (max(fits.values(), default=0) > OTHER_SCRIPT)
        return {tag for tag, fit in fits.items() if fit >= max(least, language_fit(tag, other))}


def lacks_language(language: str, tags: Iterable[str]) -> InputError:
    found = list(dict.fromkeys(tag[:20] or "?" for tag in tags))
    return InputError(
        "It has no entry in {language}. Its languages are {found}.",
        language=language,
        found=", ".join(found[:_MOST_NAMED]) + (", …" if len(found) > _MOST_NAMED else ""),
    )


def _each_single_spaced(terms: list[str]) -> list[str]:
    text = "|".join(terms)
    return terms if _single_spaced(text) is text else list(map(_single_spaced, terms))


def _single_spaced(term: str) -> str:
    return " ".join(term.split()) if "\n" in term or "  " in term or "\t" in term else term
