"""Reading a test set's sentences."""

from functools import lru_cache
from itertools import permutations
from uuid import UUID

from yakugo.formats.documents import format_documents
from yakugo.formats.term_files import TermPair, format_term_lists, format_term_pairs
from yakugo.messages import Message
from yakugo_platform.tasks.models import Task, TestSet, Texts


def texts_of(test_set: TestSet) -> Texts:
    """Shared between requests, so never change what this returns."""
    return _texts(test_set.pk, test_set.revision)


@lru_cache(maxsize=16)
def _texts(test_set_id: int, revision: UUID) -> Texts:
    return Texts.objects.get(pk=test_set_id)


def as_file(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def pairs_file(test_set: TestSet, pairs: list[list[TermPair]]) -> str:
    """With each source term first: PostgreSQL does not keep the order of keys."""
    target = test_set.track.target_language
    return format_term_pairs(
        [{side: pair[side] for side in sorted(pair, key=target.__eq__)} for pair in sentence]
        for sentence in pairs
    )


def source_names(test_set: TestSet) -> list[str]:
    """The files that a team translates from."""
    texts = texts_of(test_set)
    optional = {"term-pairs.jsonl": texts.term_pairs, "documents.tsv": texts.documents}
    return ["source.txt", "terms.dic", *(n for n, part in optional.items() if part is not None)]


def reference_names(test_set: TestSet) -> list[str]:
    count = len(texts_of(test_set).references)
    return ["reference.txt", *(f"reference-{number}.txt" for number in range(2, count + 1))]


def data_file(test_set: TestSet, name: str) -> str:
    """The text of a file from `source_names` or `reference_names`."""
    texts = texts_of(test_set)
    match name:
        case "source.txt":
            return as_file(texts.sources)
        case "terms.dic":
            return format_term_lists(texts.terms)
        case "term-pairs.jsonl":
            return pairs_file(test_set, texts.term_pairs)
        case "documents.tsv":
            return format_documents(texts.documents or [])
    return as_file(texts.references[reference_names(test_set).index(name)])


def exposed_references(task: Task) -> list[Message]:
    """A warning for each track whose references teams can read as another's sources."""
    test_sets = TestSet.objects.filter(track__task=task).select_related("track")
    shared: dict[tuple[str, str], int] = {}
    for given, hidden in permutations(test_sets, 2):
        if given.track.source_language == hidden.track.target_language:
            references = set().union(*texts_of(hidden).references)
            if count := sum(source in references for source in texts_of(given).sources):
                shared[given.track.slug, hidden.track.slug] = count
    return [
        Message(
            "{count} sources of {given} are references of {hidden}. A team that enters {given}"
            " can read them.",
            count=count,
            given=given,
            hidden=hidden,
        )
        for (given, hidden), count in shared.items()
    ]
