"""A zip file that is handed on in parts as it is made, so that it is never whole in memory."""

import io
from collections.abc import Iterable, Iterator
from zipfile import ZIP_DEFLATED, ZipFile

PART_BYTES = 2 * 10**6

Content = str | bytes | Iterator[str]
Files = Iterator[tuple[str, Content]]


class _Pipe(io.BytesIO):
    """Cannot tell its position, so `ZipFile` never goes back to what has been handed on."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        data = self.getvalue()
        self.seek(0)
        self.truncate()
        return data


def zipped(files: Iterable[tuple[str, Content]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files:
            with archive.open(path, "w") as member:
                for part in [content] if isinstance(content, str | bytes) else content:
                    member.write(part.encode() if isinstance(part, str) else part)
                    if pipe.getbuffer().nbytes >= PART_BYTES:
                        yield pipe.drain()
    yield pipe.drain()


def inside(folder: str, files: Iterable[tuple[str, Content]]) -> Files:
    return ((f"{folder}/{path}", content) for path, content in files)
