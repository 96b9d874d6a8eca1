"""Several files as one: zip and tar, read in memory."""

import io
import lzma
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from yakugo.formats.files import GZIP, ZIP, File
from yakugo.limits import check_expansion
from yakugo.messages import InputError

_TAR = b"ustar"
_DAMAGE = (BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError)


def unpacked(data: bytes, is_wanted: Callable[[str], object]) -> list[File]:
    """The wanted files in an archive, by their paths in it. Any other file has none."""
    files, size = [], 0
    try:
        for path, length, opened in _members(data):
            check_expansion(size := size + length, len(data))
            if is_wanted(path) and (member := opened()):
                files.append(File(path, member.read(length)))
    except (*_DAMAGE, RuntimeError) as error:  # The last is for a password.
        raise InputError("This archive is damaged, or needs a password. Pack it again.") from error
    return files


def _members(data: bytes) -> Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]]:
    if data.startswith(ZIP):
        with ZipFile(io.BytesIO(data)) as zipped:
            for info in zipped.infolist():
                yield info.filename, info.file_size, partial(zipped.open, info)
    elif (data.startswith(GZIP) or data[257:262] == _TAR) and tarfile.is_tarfile(io.BytesIO(data)):
        with tarfile.open(fileobj=io.BytesIO(data)) as tarred:
            for entry in tarred:
                name = entry.name if entry.isfile() else ""
                yield name, entry.size + tarfile.BLOCKSIZE, partial(tarred.extractfile, entry)


def packed(files: Iterable[File]) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(*file)
    return buffer.getvalue()
