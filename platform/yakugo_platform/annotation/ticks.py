"""What an editing box needs to tick required terms off as the scorer would."""

from collections.abc import Iterable
from typing import Annotated, Any

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext
from pydantic import BaseModel, Field, ValidationError

from yakugo.formats.files import one_line
from yakugo.languages import is_unspaced
from yakugo.messages import InputError
from yakugo.terms import LEMMA, TermRule, any_of, renderings

MOST_BYTES = 200_000


class Question(BaseModel, strict=True):
    terms: list[Annotated[list[str], Field(min_length=1)]]
    text: str


def browser_rule(rule: TermRule, url: str) -> dict[str, Any]:
    """A browser matches literally. For lemmas it asks `url`, which answers with `met_terms`."""
    return {
        "ignoresCase": rule.ignores_case,
        "wholeWords": rule.whole_words and not is_unspaced(rule.language),
        "url": url if rule.match == LEMMA else None,
    }


def browser_terms(terms: Iterable[str]) -> list[list[str]]:
    return list(map(renderings, terms))


def met_terms(request: HttpRequest, rule: TermRule) -> JsonResponse:
    """Whether a text meets each term. The browser sends both, so this gives nothing away."""
    try:
        asked = Question.model_validate_json(request.body[:MOST_BYTES])
        terms = list(map(any_of, asked.terms))
        missing = set(rule.missing(terms, one_line(asked.text)))
    except (ValidationError, InputError):
        return JsonResponse({"detail": gettext("This answer could not be read.")}, status=400)
    return JsonResponse({"met": [term not in missing for term in terms]})
