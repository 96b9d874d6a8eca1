"""Writing post-edits in MLQE-PE's layout, to a folder or a zip file."""

import json
from pathlib import Path

from yakugo.formats.files import File, FilePath
from yakugo.messages import InputError, naming
from yakugo.ratings.formats.archives import packed
from yakugo.ratings.formats.mlqe import DECIMALS, unrounded
from yakugo.ratings.formats.mlqe_files import ENDINGS
from yakugo.ratings.formats.records import EXTRA, extra_of
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.post_edits import edit_of, require_post_edits, tokenizer_of
from yakugo.ratings.scale import HTER
from yakugo.ratings.writing import ratings_csv

NAME = "post-edits"


def mlqe_files(ratings: Ratings) -> list[File]:
    """A line for each rating that counts. Controls are left out, since no system wrote them."""
    require_post_edits(ratings)
    rows = [_lines(rating, ratings) for rating in ratings.take(ratings.counted)]
    return [
        File(f"{NAME}.{ending}", "".join([f"{row[part]}\n" for row in rows]).encode())
        for part, ending in ENDINGS.items()
        if part != "source" or ratings.has("source")
    ]


def _lines(rating: Rating, ratings: Ratings) -> dict[str, str]:
    edit, source = edit_of(rating, ratings.pair), rating.source
    if ratings.pair and rating.tokenizer != "none":
        source = " ".join(tokenizer_of(ratings.pair, side=0)([source])[0])
    output, edited, rate = " ".join(edit.words), " ".join(edit.edited_words), rating.score
    texts = {"source": source, "text": output, "edited": edited, "tags": rating.tags}
    held = {**texts, "tokenizer": "none", "score": unrounded(round(rate, DECIMALS), edit)}
    return {
        "source": source,
        "output": output,
        "edited": edited,
        "hter": f"{rate:.{DECIMALS}f}",
        "tags": rating.tags or " ".join(edit.all_tags),
        EXTRA: json.dumps(extra_of(rating, ratings, held, HTER), ensure_ascii=False),
    }


def mlqe_zip(ratings: Ratings) -> bytes:
    return packed(mlqe_files(ratings))


def write_post_edits(ratings: Ratings, path: FilePath) -> None:
    """As our ratings file if the path ends in `.csv`, and else in MLQE-PE's layout, zipped if it
    ends in `.zip`. It replaces no file."""
    require_post_edits(ratings)
    match (path := Path(path)).suffix.lower():
        case ".csv":
            files = {path: ratings_csv(ratings).encode()}
        case ".zip":
            files = {path: mlqe_zip(ratings)}
        case _:
            files = {path / name: data for name, data in mlqe_files(ratings)}
    if taken := next(filter(Path.exists, files), None):
        with naming(taken):
            raise InputError("It is there already. Move it away, or choose another name.")
    for target, data in files.items():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        except OSError as error:
            with naming(target):
                raise InputError("Cannot write it: {cause}.", cause=str(error.strerror)) from error
