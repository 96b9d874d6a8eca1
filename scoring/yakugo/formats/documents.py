"""Each line's document: WMT's document lists, and matching two files by their documents."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import groupby

from yakugo.formats.contents import Contents, Document
from yakugo.formats.files import (
    File,
    FilePath,
    decode_limited,
    drop_trailing_blanks,
    split_sentences,
)
from yakugo.messages import InputError, naming

_HEADINGS = {"domain", "genre", "id", "doc", "docid", "docname", "document", "documentid"}


def read_documents(path: FilePath, encoding: str = "utf-8") -> list[Document]:
    file = File.read(path)
    with naming(file.name):
        return parse_documents(decode_limited(file.data, encoding))


def parse_documents(text: str) -> list[Document]:
    """`domain TAB id`, or an id alone, on a line for each sentence."""
    lines = drop_trailing_blanks(split_sentences(text), 0)
    # mt-metrics-eval takes any white space between the two.
    separator = "\t" if "\t" in text else None
    rows = [[_unquoted(cell) for cell in line.split(separator)] for line in lines]
    if rows and len(rows[0]) == 2 and _is_header(rows[0]):
        order = 1 if rows[0][0].lower() in ("domain", "genre") else -1
        rows = [row[::order] for row in rows[1:]]
    if not rows:
        raise InputError("It lists no documents.")
    for number, row in enumerate(rows, 1):
        if len(row) > 2 or not row or not row[-1]:
            raise InputError(
                "Line {line} is not a domain, a tab and a document's id. "
                "A document list has one such line for each sentence.",
                line=number,
            )
    if all(len(row) == 1 and ("," in row[0] or ";" in row[0]) for row in rows):
        raise InputError("It is CSV. Put a tab between each domain and its document's id.")
    documents = [["", *row][-2:] for row in rows]
    domains, names = map(set, zip(*documents, strict=True))
    if len(domains) == len(set(map(tuple, documents))) > len(names):
        raise InputError(
            "Its first column has more names than its second, so the two seem to be swapped. "
            "Put the domain first, then the document's id."
        )
    return documents


def _unquoted(cell: str) -> str:
    return cell.strip().strip('"')


def _is_header(row: Sequence[str]) -> bool:
    names = {"".join(filter(str.isalpha, cell.lower())) for cell in row}
    return len(names) == 2 and names <= _HEADINGS and bool(names & {"domain", "genre"})


def format_documents(documents: Iterable[Document]) -> str:
    return "".join(f"{domain}\t{name}\n" for domain, name in documents)


def in_order_of(documents: Sequence[Document] | None, contents: Contents) -> Contents:
    """The lines of just these documents. A file that names its own otherwise is left as it is."""
    if not (documents and contents.documents):
        return contents
    if contents.is_numbered:
        _check_sizes(documents, contents.documents)
        return contents
    places: dict[str, deque[int]] = defaultdict(deque)
    for index, (_, name) in enumerate(contents.documents):
        places[name].append(index)
    sizes = Counter(name for _, name in documents)
    if missing := [name for name in sizes if name not in places]:
        if len(missing) == len(sizes) or len(documents) == len(contents.documents):
            return contents
        raise InputError(
            "It lacks {count} of the test set's documents, such as “{document}”.",
            count=len(missing),
            document=missing[0][:80],
        )
    for name, size in sizes.items():
        if len(places[name]) != size:
            raise _other_size(name, len(places[name]), size)
    return contents.picked([places[name].popleft() for _, name in documents])


def _check_sizes(documents: Sequence[Document], found: Sequence[Document]) -> None:
    expected, sizes = ([len(list(run)) for _, run in groupby(each)] for each in (documents, found))
    if len(sizes) == len(found) == len(documents):  # A list of the segments themselves.
        return
    if len(sizes) != len(expected):
        raise InputError(
            "It has {found} documents, but the test set has {expected}.",
            found=len(sizes),
            expected=len(expected),
        )
    for number, (size, wanted) in enumerate(zip(sizes, expected, strict=True), 1):
        if size != wanted:
            raise _other_size(str(number), size, wanted)


def _other_size(name: str, found: int, expected: int) -> InputError:
    return InputError(
        "Its document “{document}” has {found} segments, but the source has {expected}.",
        document=name[:80],
        found=found,
        expected=expected,
    )
