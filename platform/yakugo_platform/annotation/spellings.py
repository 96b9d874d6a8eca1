"""References are stored in NFC, but spans from Appraise count the characters of their file."""

from collections.abc import Iterable

from yakugo.formats.files import File
from yakugo.ratings.spellings import spellings
from yakugo_platform.annotation.models import Spellings
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of


def keep_spellings(test_set: TestSet, references: Iterable[File]) -> None:
    """Call it with the files that its first reference has just been read from, if any."""
    if file := next(iter(references), None):
        written = spellings(file.data)
        kept = {line: written[line] for line in texts_of(test_set).references[0] if line in written}
        Spellings.objects.update_or_create(test_set=test_set, defaults={"lines": kept})


def reference_spellings(test_set: TestSet) -> dict[str, str]:
    return Spellings.objects.filter(test_set=test_set).values_list("lines", flat=True).first() or {}
