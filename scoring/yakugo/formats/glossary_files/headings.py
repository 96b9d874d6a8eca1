"""What the heading of a glossary's column says that it holds."""

import re
import unicodedata
from functools import lru_cache

from yakugo.formats.spreadsheets import heading
from yakugo.languages import language_name, named_language

SOURCE = re.compile("(source|src|original)(term|text|entry)?s?|terms?|原語|原文|用語|术语")
TARGET = re.compile("(target|tgt|trg|translated)(term|text|entry)?s?|translations?|訳語?|訳文|译文")
REMARK = re.compile(
    "(note|comment|remark|definition|description|context|example|domain|subject|tag)s?"
    "|category|pos|partofspeech|id|備考|分野|品詞|説明|定義"
)
# In a table with one term a row, as IATE's is.
CONCEPT = re.compile("(e|c|entry|concept)?id|entry|concept")
LANGUAGE = re.compile("lcode|(term)?lang(uage)?(code)?|locale")
TERM = re.compile("t?term")

_BESIDE_A_LANGUAGE = re.compile(
    r"(?<![^\W_])(terms?|source|src|target|tgt|translations?|text|words?|names?|synonyms?"
    r"|preferred|benennung|begriff|terme|\d)(?![^\W_])|用語|訳語?|表記|名$",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def language_in(cell: str, languages: tuple[str, str]) -> str | None:
    """The language of `pt_BR`, `German`, `Deutsch`, `英語`, `English term` or `Term [en]`."""
    readers = (*languages, "ja", "zh")
    cell = unicodedata.normalize("NFKC", cell)
    for text in cell, _BESIDE_A_LANGUAGE.sub(" ", cell).strip(" _-:.()[]"):
        code = None if SOURCE.fullmatch(heading(text)) else named_language(text, readers)
        # Most words of three letters are the code of some small language.
        if code and (language_name(code) != code or code in languages):
            return code
    return None


def language_mentioned(cell: str, languages: tuple[str, str]) -> str | None:
    """The language of `Status [en]` or `pt_BR_status`."""
    words = re.findall(r"[^\W_]+", cell)
    runs = (words[a : a + n] for n in (3, 2, 1) for a in range(len(words) - n + 1))
    return next(filter(None, (language_in("-".join(run), languages) for run in runs)), None)


def column_of(kind: re.Pattern[str], cells: list[str]) -> int | None:
    return next((index for index, cell in enumerate(cells) if kind.fullmatch(heading(cell))), None)
