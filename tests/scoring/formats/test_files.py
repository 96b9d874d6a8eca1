import gzip
import unicodedata

import pytest

from yakugo.formats.files import decode, drop_trailing_blanks, read_lines, split_lines
from yakugo.messages import InputError

LINES = ["がくせい", "", "café"]
CLEAN = "がくせい\n\ncafé\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN + "\n \n\r\n",
        CLEAN.replace("\n", " \t\n"),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_a_file_as_editors_save_it_reads_as_the_clean_one(text):
    assert drop_trailing_blanks(split_lines(decode(text.encode())), 3) == LINES


@pytest.mark.parametrize("inside", ["\r", "\u2028", "\u2029", "\x85", "\f", "\v", "\x1c"])
def test_only_lf_ends_a_line(inside):
    assert split_lines(decode(f"a{inside}b\nc".encode())) == [f"a{inside}b", "c"]


def test_nothing_else_is_changed():
    line = 'ＸＹＺ  \\"ｶﾞ\\" &quot; ①'
    assert split_lines(decode(line.encode())) == [line]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("ok\n金閣寺\n".encode("shift_jis"), "Line 2 is not valid UTF-8"),
        ("金閣寺\n".encode("utf-16"), "UTF-16"),
        ("temple\n".encode("utf-16-le"), "UTF-16"),
        (b"a\nb\nc\0\n", "Line 3 has a NUL"),
        (b"PK\x03\x04rest", "ZIP"),
        (b"%PDF-1.7\n", "PDF"),
        (gzip.compress(b"a", mtime=0), "gzip"),
    ],
)
def test_what_is_not_utf8_text_is_refused_with_cause_and_remedy(data, cause):
    with pytest.raises(InputError, match=rf"{cause}.*[Ss]ave"):
        decode(data)


@pytest.mark.parametrize("encoding", ["shift_jis", "Shift-JIS", "cp932", "euc-jp", "utf-16"])
def test_a_named_encoding_is_read(encoding):
    assert decode("金閣寺\n".encode(encoding), encoding) == "金閣寺\n"


@pytest.mark.parametrize("encoding", ["klingon", "", "hex", "rot13", "unicode_escape", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="is not an encoding"):
        decode(b"a", encoding)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: Cannot read it"):
        read_lines(tmp_path / "absent.txt")
