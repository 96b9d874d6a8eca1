"""Any text as LaTeX, with a font named for each script that LaTeX's own lack."""

import re
import unicodedata
from itertools import groupby

from yakugo.tables.cells import text_width

FONT_COMMAND = r"\yakugofont"
_ESCAPES = {
    **{symbol: f"\\{symbol}" for symbol in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # In the default encoding, only the typewriter font has a straight quote.
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    # After a row's closing \\, these would be read as its options.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "–": "--",
    "−": "$-$",
    "↓": r"$\downarrow$",
}
# What pdfLaTeX sets with no package: Latin-1 and Latin Extended-A, but for a few letters.
_PLAIN = r"(?![ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ])[ -~À-ſ–—−↓‘’“”…]"
_EAST_ASIAN = "Noto Serif CJK JP"
_EUROPEAN = ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER")
_SCRIPTS = (
    *("Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati"),
    *("Gurmukhi", "Hebrew", "Kannada", "Khmer", "Lao", "Malayalam", "Myanmar", "Oriya"),
    *("Sinhala", "Tamil", "Telugu", "Thaana", "Thai"),
)
_LONGEST_WORD = 14


def latex_text(text: str, may_break: bool = False) -> str:
    """With `may_break`, a line may also end inside a long word."""
    words = "".join(map(_visible, unicodedata.normalize("NFC", text))).split()
    return " ".join(
        r"\allowbreak{}".join(map(_word, _pieces(word) if may_break else [word])) for word in words
    )


def _visible(character: str) -> str:
    """What no font is known to have, such as an emoji, is written as its code point."""
    category = unicodedata.category(character)
    if category[0] == "Z" or category in ("Cc", "Cf"):
        return "" if category == "Cf" else " "
    return character if _font(character) is not None else f"[U+{ord(character):04X}]"


def _font(character: str) -> tuple[str, str] | tuple[()] | None:
    """The font's options and name: nothing for the document's own, and None if none is known."""
    if re.fullmatch(_PLAIN, character):
        return ()
    script = unicodedata.name(character, "").partition(" ")[0]
    if script in _EUROPEAN or "\xa1" <= character <= "\xbf":
        return "", "Noto Serif"
    if script.title() in _SCRIPTS:
        return f"Script={script.title()}", f"Noto Sans {script.title()}"
    is_picture = unicodedata.category(character) == "So" and not "\u3000" <= character <= "\u33ff"
    is_east_asian = unicodedata.east_asian_width(character) in ("W", "F", "H")
    return ("", _EAST_ASIAN) if is_east_asian and script and not is_picture else None


def _pieces(word: str) -> list[str]:
    if text_width(word) <= _LONGEST_WORD:
        return [word]
    pieces = [""]
    for character in word:
        is_full = text_width(pieces[-1]) >= _LONGEST_WORD // 2 or pieces[-1][-1:] in tuple("-_./+")
        if is_full and unicodedata.category(character)[0] in "LN":
            pieces.append("")
        pieces[-1] += character
    return pieces


def _word(word: str) -> str:
    parts = []
    for font, characters in groupby(word, _font):
        text = "".join(characters)
        if font:
            parts.append(f"{{{FONT_COMMAND}{{{font[0]}}}{{{font[1]}}}{text}}}")
        else:
            unligated = re.sub("([-',])(?=\\1)", "\\1\0", text)
            parts.append("".join(_ESCAPES.get(c, c) for c in unligated).replace("\0", "{}"))
    return "".join(parts)
