"""Which column of a table holds which language, told by its script."""

import re
from collections.abc import Sequence
from itertools import permutations, zip_longest

from yakugo.languages import HAN, KANA, is_chinese_or_japanese, letters_of, script_of, usual_scripts
from yakugo.messages import InputError

_CODE = re.compile(r"[A-Za-z]{0,8}[-_. ]?\d[-\w.]*|\w+://\S+", re.ASCII)


def has_words(cells: Sequence[str]) -> bool:
    """False for a column of numbers, identifiers or nothing."""
    filled = [cell for cell in cells if cell and not _CODE.fullmatch(cell)]
    return 2 * _count(r"[A-Za-z]{2}|[^\W\d_A-Za-z]", filled) > len(cells) - cells.count("")


def script_rank(cells: Sequence[str], language: str) -> int | None:
    """0 for a column in the language's likeliest script, more for another, None if in none."""
    filled = [cell for cell in cells if cell]
    kana, han = _count(f"[{KANA}]", filled), _count(f"[{HAN}]", filled)
    # English text may quote a few Japanese words, Chinese a few kana, and Korean many Hanja.
    is_han_or_kana, has_kana = 3 * (kana + han) > len(filled), 20 * kana > len(filled)
    if script_of(language) == "Jpan":
        return (1 if not has_kana else 0 if han else 2) if is_han_or_kana else None
    if is_chinese_or_japanese(language):
        return 0 if is_han_or_kana and not has_kana else None
    if not has_words(filled):
        return None
    if not (scripts := usual_scripts(language)):
        return int(is_han_or_kana)
    return next((rank for rank, script in enumerate(scripts) if _is_in(filled, script)), None)


def _is_in(cells: Sequence[str], script: str) -> bool:
    """Text in any script may have Latin letters, so most of a Latin column has no others."""
    if script != "Latn":
        return 3 * _count(letters_of(script), cells) > len(cells)
    others = [letters_of(script).sub("", cell) for cell in cells]
    return 2 * _count(letters_of(None), others) <= len(cells)


def _count(pattern: str | re.Pattern[str], cells: Sequence[str]) -> int:
    search = (re.compile(pattern) if isinstance(pattern, str) else pattern).search
    return sum(bool(search(cell)) for cell in cells)


def language_columns(
    rows: Sequence[Sequence[str]], languages: tuple[str, str], *, longest: bool = False
) -> tuple[int, int]:
    """The columns of the two languages.

    Where several fit, the leftmost are taken, or those with the `longest` text. Two languages of
    one script are taken to be in the order of the pair.
    """
    columns = list(zip_longest(*rows, fillvalue=""))
    sizes = [sum(map(len, column)) if longest else 0 for column in columns]
    source, target = ([script_rank(column, code) for column in columns] for code in languages)
    choices = [
        (first + second, -sizes[i] - sizes[j], i, j)
        for i, j in permutations(range(len(columns)), 2)
        if (first := source[i]) is not None and (second := target[j]) is not None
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
