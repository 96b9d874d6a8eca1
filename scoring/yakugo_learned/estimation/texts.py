"""A source and its outputs, from the files or lines that `yakugo.score` takes."""

from typing import NamedTuple

from yakugo.diagnosis.output_checks import OutputChecks
from yakugo.formats import given
from yakugo.formats.contents import Document
from yakugo.formats.files import FilePath
from yakugo.formats.outputs import Output
from yakugo.languages import language_pair
from yakugo.terms import TermRule


class Texts(NamedTuple):
    sources: list[str]
    outputs: dict[str, Output]
    documents: list[Document] | None


def read_texts(
    outputs: given.Outputs,
    source: FilePath | given.Lines,
    pair: str,
    documents: FilePath | None = None,
    encoding: str = "utf-8",
    source_encoding: str = "utf-8",
) -> Texts:
    source_language, language = language_pair(pair)
    data = given.read_test_set(
        TermRule(language),
        source=source,
        documents=documents,
        source_language=source_language,
        encoding=source_encoding,
    )
    assert data.sources is not None
    checks = OutputChecks(data.sources, data.terms, language)
    read = given.read_outputs(outputs, checks, encoding, data.documents, source_language)
    return Texts(data.sources, read, data.documents)
