"""Reading the glossary and the parallel text that came with a draft."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from yakugo.messages import naming
from yakugo.parallel_text import read_parallel
from yakugo_platform.termlists.models import Attachment

if TYPE_CHECKING:
    from yakugo.termlists.glossary import Glossary


def glossary_in(files: Sequence[Attachment], languages: tuple[str, str]) -> "Glossary | None":
    from yakugo.termlists.glossary import parse_glossary

    for file in files:
        if file.role == Attachment.Role.GLOSSARY:
            with naming(file.name):
                return parse_glossary(bytes(file.data), languages, file.encoding)
    return None


def training_in(
    files: Sequence[Attachment], languages: tuple[str, str]
) -> Iterator[tuple[str, str]]:
    if parts := [file for file in files if file.role == Attachment.Role.TRAINING]:
        with naming(", ".join(file.name for file in parts)):
            yield from read_parallel([bytes(f.data) for f in parts], languages, parts[0].encoding)
