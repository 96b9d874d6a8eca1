"""A test set's domains, in groups whose scores a viewer may see."""

from functools import lru_cache
from uuid import UUID

from yakugo.metrics.domains import domain_lines
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

SMALLEST_BEFORE_RELEASE = 20
"""Sentences. The score of a smaller group would tell too much of each one's reference."""
NO_DOMAIN = "–"


def domain_groups(test_set: TestSet, knows_references: bool) -> dict[str, list[int]]:
    """The indexes of each group's lines, by its name. Empty unless there are two or more."""
    return _groups(test_set, test_set.revision, 1 if knows_references else SMALLEST_BEFORE_RELEASE)


@lru_cache(maxsize=128)
def _groups(test_set: TestSet, revision: UUID, smallest: int) -> dict[str, list[int]]:
    """A small one is joined to the next smallest: one left out would follow from the total."""
    named = domain_lines(texts_of(test_set).documents)
    rest = set(range(test_set.length)).difference(*named.values())
    groups = [([name], lines) for name, lines in named.items()]
    groups += [([NO_DOMAIN], sorted(rest))] if rest else []
    while len(groups) > 1:
        groups.sort(key=lambda group: (len(group[1]), group[0]))
        (names, lines), (more_names, more_lines), *others = groups
        if len(lines) >= smallest:
            return {" + ".join(sorted(names)): lines for names, lines in sorted(groups)}
        groups = [(names + more_names, lines + more_lines), *others]
    return {}
