"""Which column of a table holds which language, told by its script."""

import re
from collections.abc import Sequence
from itertools import permutations, zip_longest

from yakugo.messages import InputError

_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HAN = re.compile("[㐀-鿿]")
_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"[A-Za-z]{0,8}[-_. ]?\d[-\w.]*|\w+://\S+")
# The scripts that a language's column may be in, the likeliest first.
_SCRIPTS = {"ja": ("kana and han", "han", "kana"), "zh": ("han",)}


def _script(cells: Sequence[str]) -> str | None:
    """None for a column of numbers, identifiers or nothing."""
    filled = [cell for cell in cells if cell]
    kana = sum(bool(_KANA.search(cell)) for cell in filled)
    han = sum(bool(_HAN.search(cell)) for cell in filled)
    # English text may quote a few Japanese words, and Chinese text a few kana.
    if 3 * (kana + han) > len(filled):
        return "han" if 20 * kana <= len(filled) else "kana and han" if han else "kana"
    worded = sum(bool(_WORD.search(cell)) and not _CODE.fullmatch(cell) for cell in filled)
    return "letters" if 2 * worded > len(filled) else None


def language_columns(
    rows: Sequence[Sequence[str]], languages: tuple[str, str], *, longest: bool = False
) -> tuple[int, int]:
    """The columns of the two languages.

    Where several fit, the leftmost are taken, or those with the `longest` text. Two languages of
    one script are taken to be in the order of the pair.
    """
    columns = list(zip_longest(*rows, fillvalue=""))
    scripts = [_script(column) for column in columns]
    sizes = [sum(map(len, column)) if longest else 0 for column in columns]
    source, target = (_SCRIPTS.get(language, ("letters",)) for language in languages)
    choices = [
        (source.index(first) + target.index(second), -sizes[i] - sizes[j], i, j)
        for (i, first), (j, second) in permutations(enumerate(scripts), 2)
        if first in source and second in target
    ]
    if not choices:
        raise InputError(
            "It needs one column in {source} and one in {target}, but they were not both found.",
            source=languages[0],
            target=languages[1],
        )
    return min(choices)[2:]


def check_order(pairs: Sequence[tuple[str, str]], languages: tuple[str, str]) -> None:
    """Refuse (source, target) pairs whose scripts show that they are the other way round."""
    try:
        columns = language_columns(pairs[:200], languages)
    except InputError:
        return  # Too little text to tell.
    if columns == (1, 0):
        raise InputError(
            "The sources look like {target} and the translations like {source}. "
            "Swap the files, or the languages of the pair.",
            source=languages[0],
            target=languages[1],
        )
