"""The formats of ratings files. A new one is a `Format`, and a line in `FORMATS`."""

from collections.abc import Iterable, Iterator

from yakugo.formats.spreadsheets import Sheet
from yakugo.messages import InputError, naming
from yakugo.ratings.formats.appraise import AppraiseDump, AppraiseExport
from yakugo.ratings.formats.base import Format
from yakugo.ratings.formats.google_mqm import GoogleMqm
from yakugo.ratings.formats.headed import Headed, refuse_partial_header
from yakugo.ratings.formats.mlqe import read_sets
from yakugo.ratings.formats.mlqe_files import gathered
from yakugo.ratings.formats.pearmut import Pearmut
from yakugo.ratings.formats.rows import Rows
from yakugo.ratings.formats.wmt_da import WmtDirectAssessment

# The first that knows a file reads it, so those with the surest signs stand first.
FORMATS: list[Format] = [
    Pearmut(),
    GoogleMqm(),
    WmtDirectAssessment(),
    AppraiseDump(),
    Headed(),
    AppraiseExport(),
]
_MLQE = Format()


def parse_files(
    files: Iterable[tuple[str, bytes]], encoding: str
) -> Iterator[tuple[str, Format, Rows]]:
    """Each file's name, format and rows. The files of a set of post-edits are read as one."""
    sets, others = gathered(files)
    for name, data in others:
        with naming(name):
            form, rows = _parse_file(data, encoding)
        yield name, form, rows
    yield from ((name, _MLQE, rows) for name, rows in read_sets(sets, encoding))


def _parse_file(data: bytes, encoding: str) -> tuple[Format, Rows]:
    sheet = Sheet(data, encoding)
    for form in FORMATS:
        if (rows := form.read(sheet)) is not None:
            return form, rows
    refuse_partial_header(sheet)
    raise InputError(
        "It is not a ratings file. Give it the header annotator,system,segment,kind,score, "
        "or use an export of Appraise's, Pearmut's, Google's MQM, WAT's or WMT's."
    )
