"""Glossary files: tables, as people and translation tools write them, and TBX."""

from yakugo.formats.spreadsheets import Sheet
from yakugo.termlists.glossary_files.sheets import read_sheet
from yakugo.termlists.glossary_files.tbx import is_xml, read_tbx


def glossary_entries(
    data: bytes, languages: tuple[str, str], encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """Each (source, target) pair of current terms. A file with none is refused, with the cause."""
    termbase = read_tbx(data) if is_xml(data) else read_sheet(Sheet(data, encoding), languages)
    return termbase.entries(languages)
