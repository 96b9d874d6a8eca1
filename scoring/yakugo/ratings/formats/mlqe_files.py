"""Which files make up a set in MLQE-PE's layout, whether loose, in a folder or in an archive."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from yakugo.formats.files import File, FilePath, name_of, read_bytes
from yakugo.messages import InputError, naming
from yakugo.ratings.formats.archives import packed, unpacked
from yakugo.ratings.formats.records import EXTRA

ENDINGS = {
    "source": "src",
    "output": "mt",
    "edited": "pe",
    "hter": "hter",
    "tags": "tags",
    EXTRA: EXTRA,
}
"""A part is `NAME.ENDING`, or `PART.txt`."""
_PARTS = {ending: part for part, ending in ENDINGS.items()}
_UNUSED = (".source_tags", ".alignments")

Parts = dict[str, File]


def files_at(path: FilePath) -> list[File]:
    """The file, or the parts of sets that lie anywhere in the folder."""
    if not Path(path).is_dir():
        return [File(name_of(path), read_bytes(path))]
    found = [p for p in sorted(Path(path).resolve().rglob("*")) if _part(str(p)) and p.is_file()]
    if not gathered(files := [File(str(each), read_bytes(each)) for each in found])[0]:
        with naming(path):
            raise InputError(
                "This folder has no post-edits in MLQE-PE's layout, such as dev.mt and dev.pe. "
                "Name any other ratings file by file."
            )
    return files


def gathered(files: Iterable[tuple[str, bytes]]) -> tuple[dict[str, Parts], list[File]]:
    """Each set, by its path without an ending, and the files that are in none."""
    sets: dict[str, Parts] = defaultdict(dict)
    others = []
    for file in map(File._make, files):
        with naming(file.name):
            inside = [
                File(f"{file.name}/{path}", data) for path, data in unpacked(file.data, _part)
            ]
        for each in inside or [file]:
            if not (found := _part(each.name)):
                others.append(each)
            elif sets[found[0]].setdefault(found[1], each) != each:
                with naming(each.name):
                    raise InputError("Another file has this name. Give each set a name of its own.")
    for name, parts in list(sets.items()):
        # Alone, such a name as output.txt may be any ratings file's.
        if len(parts) == 1 and (file := min(parts.values())).name.lower().endswith(".txt"):
            others.append(file)
            del sets[name]
    return dict(sets), [file for file in others if not (sets and file.name.endswith(_UNUSED))]


def bundled(files: Sequence[File]) -> list[File]:
    """With the loose parts of each set in one zip file, so that they stay together."""
    whole = list(files)
    for name, parts in gathered(files)[0].items():
        if loose := [part for part in parts.values() if part in whole]:
            whole = [
                file for file in whole if file not in loose and not file.name.endswith(_UNUSED)
            ]
            whole.append(File(f"{name or 'post-edits'}.zip", packed(loose)))
    return whole


def _part(path: str) -> tuple[str, str] | None:
    """Its set, and which part of it the file is."""
    file = PurePosixPath(path.replace("\\", "/"))
    if file.name.startswith("."):  # Such as the ._dev.mt that macOS packs beside dev.mt.
        return None
    if part := _PARTS.get(file.suffix[1:].lower()):
        return str(file.with_suffix("")), part
    if file.suffix.lower() == ".txt" and file.stem.lower() in ENDINGS:
        return str(file.parent).removesuffix("."), file.stem.lower()
    return None
