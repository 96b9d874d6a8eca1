"""Terms, and when one counts as met."""

from yakugo.terms.alternatives import any_of, renderings, shown, term_from_json, term_to_json
from yakugo.terms.rule import LEMMA, LITERAL, MATCHES, TermRule

__all__ = [
    "LEMMA",
    "LITERAL",
    "MATCHES",
    "TermRule",
    "any_of",
    "renderings",
    "shown",
    "term_from_json",
    "term_to_json",
]
