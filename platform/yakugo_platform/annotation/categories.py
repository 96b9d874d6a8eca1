"""MQM's categories, as organisers type them and as annotators read them."""

import re
import unicodedata
from collections import defaultdict
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_noop

from yakugo.ratings.spans import SOURCE_ERROR, WEIGHTS, Weights

MOST_CATEGORIES, LONGEST_NAME = 60, 100
# Those of Freitag et al. (2021).
STANDARD_NAMES = (
    gettext_noop("Accuracy/Mistranslation"),
    gettext_noop("Accuracy/Omission"),
    gettext_noop("Accuracy/Addition"),
    gettext_noop("Accuracy/Untranslated text"),
    gettext_noop("Terminology/Inappropriate for context"),
    gettext_noop("Terminology/Inconsistent use of terminology"),
    gettext_noop("Fluency/Grammar"),
    gettext_noop("Fluency/Spelling"),
    gettext_noop("Fluency/Punctuation"),
    gettext_noop("Fluency/Register"),
    gettext_noop("Fluency/Inconsistency"),
    gettext_noop("Fluency/Character encoding"),
    gettext_noop("Style/Awkward"),
    gettext_noop("Locale convention/Address format"),
    gettext_noop("Locale convention/Currency format"),
    gettext_noop("Locale convention/Date format"),
    gettext_noop("Locale convention/Name format"),
    gettext_noop("Locale convention/Telephone format"),
    gettext_noop("Locale convention/Time format"),
    gettext_noop("Other"),
    gettext_noop("Source error"),
    gettext_noop("Non-translation"),
)
_WEIGHTS = {**WEIGHTS, SOURCE_ERROR: Weights(0, 0)}
STANDARD: list[list[Any]] = [[name, *_WEIGHTS.get(name, Weights())] for name in STANDARD_NAMES]

_SEPARATOR = re.compile(r"[,;\t，；、]")
_WEIGHT = re.compile(r"\d{1,4}(\.\d*)?|\.\d+")
_ENDS_IN_WEIGHTS = re.compile(r"\s[\d.]+\s+[\d.]+$")


def category_title(name: str) -> str:
    """The standard ones, and their groups, are in the page's language."""
    return _renamed(name, {each: gettext(each) for each in STANDARD_NAMES})


def _renamed(name: str, names: dict[str, str]) -> str:
    """As `names` has it, or else as they have its group."""
    groups = {old.partition("/")[0]: new.partition("/")[0] for old, new in names.items()}
    group, slash, kind = name.partition("/")
    return names.get(name, groups.get(group, group) + slash + kind)


class CategoriesField(forms.CharField):
    """Its value is a list of each category's name, minor weight and major weight."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": len(STANDARD) + 1})
        super().__init__(widget=widget, initial=_standard_lines, **options)

    def clean(self, value: Any) -> list[list[Any]]:
        found: dict[str, list[Any]] = {}
        for line in filter(str.strip, super().clean(value).splitlines()):
            category = _parse(line.strip())
            if found.setdefault(category[0].casefold(), category) is not category:
                message = gettext("The category “%(name)s” is listed twice.")
                raise forms.ValidationError(message, params={"name": category[0]})
        if len(found) > MOST_CATEGORIES:
            message = gettext("List at most %(most)s categories.")
            raise forms.ValidationError(message, params={"most": MOST_CATEGORIES})
        return list(found.values())


def _standard_lines() -> str:
    return "\n".join(f"{gettext(name)}, {minor:g}, {major:g}" for name, minor, major in STANDARD)


def _parse(line: str) -> list[Any]:
    name, *cells = (cell.strip() for cell in _SEPARATOR.split(line))
    weights = [unicodedata.normalize("NFKC", cell) for cell in cells if cell]
    has_name = 0 < len(name) <= LONGEST_NAME and not _ENDS_IN_WEIGHTS.search(name)
    if not (has_name and len(weights) in (0, 2) and all(map(_WEIGHT.fullmatch, weights))):
        message = gettext(
            "“%(line)s” is not a name and two weights, such as “Fluency/Punctuation, 0.1, 5”."
        )
        raise forms.ValidationError(message, params={"line": line[:LONGEST_NAME]})
    # Stored in English, by which the page and the results know a category of terminology.
    name = _renamed(name, {gettext(each): each for each in STANDARD_NAMES})
    return [name, *(map(float, weights) if weights else _WEIGHTS.get(name, Weights()))]


def grouped(names: list[str]) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each group's label, with the name and label of each category in it. Loners come last."""
    groups = defaultdict(list)
    for name in names:
        group, _, label = category_title(name).rpartition("/")
        groups[group].append((name, label or name))
    return sorted(groups.items(), key=lambda each: not each[0])
