"""One spelling for text that differs only in case, width or style of punctuation."""

import re

_PLAIN = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys("\u3000\u00a0", " "),
    **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    "İ": "i",  # the only letter whose lower case is two characters
}
_VARIANT = re.compile(f"[{''.join(_PLAIN)}]")


def narrow(text: str) -> str:
    """Plain letters and punctuation, each character at its old offset."""
    return text if text.isascii() else _VARIANT.sub(lambda found: _PLAIN[found[0]], text)


def fold(text: str) -> str:
    return narrow(text).lower()
