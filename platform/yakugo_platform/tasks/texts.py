"""Reading a test set's sentences, and the terms that teams get with them."""

from functools import lru_cache
from uuid import UUID

from yakugo.formats.given_terms import for_teams
from yakugo.formats.glossaries import applying
from yakugo.formats.term_files import Terms
from yakugo_platform.tasks.models import TestSet, Texts

KEPT_TEST_SETS = 32


def texts_of(test_set: TestSet) -> Texts:
    """Shared between requests, so never change what this returns.

    Its terms are the scored ones, which may be secret. Show `Viewer.terms` or `given_terms`.
    """
    return _texts(test_set.pk, test_set.revision)


@lru_cache(maxsize=KEPT_TEST_SETS)
def _texts(test_set_id: int, revision: UUID) -> Texts:
    return Texts.objects.get(pk=test_set_id)


def given_terms(test_set: TestSet) -> Terms:
    """Each sentence's terms as a team can know them: of a glossary, those that its source has."""
    return _given_terms(test_set, test_set.revision)


@lru_cache(maxsize=KEPT_TEST_SETS)
def _given_terms(test_set: TestSet, revision: UUID) -> Terms:
    texts, track = texts_of(test_set), test_set.track
    given = for_teams(texts)
    if glossary := given["glossary"]:
        return applying(glossary, texts.sources, [], track.source_language, track.rule)
    return Terms(given["terms"], given["term_pairs"])


def as_file(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
