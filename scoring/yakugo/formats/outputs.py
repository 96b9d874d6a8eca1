"""A system's output, read and checked without the reference."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from yakugo.diagnosis.output_checks import OutputChecks, of_wrong_file
from yakugo.formats.contents import Contents, Document, Wanted
from yakugo.formats.documents import in_order_of
from yakugo.formats.files import decode_limited, drop_trailing_blanks
from yakugo.formats.reading import parse_sentences
from yakugo.messages import InputError, Message, examples, naming


class Output(NamedTuple):
    lines: list[str]
    warnings: list[Message]


def read_output(
    data: bytes,
    name: str,
    sources: Sequence[str] | None,
    terms: Sequence[Sequence[str]],
    language: str,
    *,
    source_language: str | None = None,
    documents: Sequence[Document] | None = None,
    encoding: str = "utf-8",
) -> Output:
    """One line for each sentence, or an InputError. `language` is the output's."""
    with naming(name):
        contents = in_order_of(documents, parse_outputs(data, language, source_language, encoding))
        if len(contents.translations) > 1:
            raise InputError(
                "It holds the outputs of {count} systems. Give one at a time.",
                count=len(contents.translations),
            )
        [lines] = contents.translations.values()
        return check_output(lines, OutputChecks(sources, terms, language), contents.sources)


def parse_outputs(
    data: bytes, language: str, source_language: str | None = None, encoding: str = "utf-8"
) -> Contents:
    """A file that holds one output or, in XML, several."""
    contents = parse_sentences(
        decode_limited(data, encoding), Wanted("output", language, source_language)
    )
    if not contents.translations:
        raise InputError(
            "It has no output in “{language}”: XML needs “hyp” elements in that language, and JSON "
            "Lines a key of that name. Is it the source, or the file for another track?",
            language=language,
        )
    return contents


def check_output(
    lines: list[str], checks: OutputChecks, own_sources: Sequence[str] | None = None
) -> Output:
    """`own_sources` are those that the output's file gives beside it."""
    lines = drop_trailing_blanks(lines, len(checks.terms))
    checks.refuse_wrong_length(lines)
    warnings = []
    if checks.sources and own_sources and len(own_sources) == len(lines):
        pairs = enumerate(zip(own_sources, checks.sources, strict=True))
        differing = [index for index, (own, source) in pairs if own != source]
        if differing and sorted(own_sources) == sorted(checks.sources):
            lines = _in_order(lines, own_sources, checks.sources)
            warnings.append(
                Message("The sentences were in another order, and were matched by their sources.")
            )
        elif differing:
            warning = Message(
                "Sources in the file that differ from the test set's: {count} (sentences "
                "{lines}). Is it the file for another track?",
                count=len(differing),
                lines=examples(differing),
            )
            warnings.append(of_wrong_file(warning) if 2 * len(differing) > len(lines) else warning)
    return Output(lines, warnings + checks.warnings(lines))


def _in_order(lines: Sequence[str], own: Sequence[str], sources: Sequence[str]) -> list[str]:
    translations = defaultdict(list)
    for source, line in zip(reversed(own), reversed(lines), strict=True):
        translations[source].append(line)
    return [translations[source].pop() for source in sources]
