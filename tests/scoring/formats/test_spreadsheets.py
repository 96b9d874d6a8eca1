import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.formats.spreadsheets import Sheet, heading
from yakugo.limits import MAX_LINE_CHARACTERS
from yakugo.messages import InputError


def scores(text):
    sheet = Sheet(text.encode())
    header = sheet.find(lambda cells: "meanscore" in map(heading, cells))
    return sheet.table_under(header).numbers(1).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "system,mean_score\nA,1.5\nB,-2\n",
        "\ufeffSystem;Mean Score\r\nA;1,5\r\nB;-2,0",
        "sep=;\nsystem;mean-score\nA;1,5\nB;−2\n",
        "Results, final\n\nsystem\tMEAN SCORE\nA\t1,5\n\t\n\nB\t-2,0\n",
        'Results,,\n,,\nsystem, mean score,\n"A, B", "1,5",\nB , -2 ,,\n',
        "system|mean score\rA|１．５\rB|-2%\r",
    ],
)
def test_every_way_of_saving_a_table_reads_alike(text):
    assert scores(text) == [1.5, -2]


def test_a_missing_number_is_nan():
    assert all(map(math.isnan, scores("system,mean score\nA,\nB,n/a\nC\n")))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,1\nB,high", "Line 3 has “high”"),
        ("A,1e999", "Line 2 has “1e999”"),
        ('A,"1,234"', "decimals or thousands"),
        ("A,1,5", "Line 2 has 3 cells"),
        ('A,1\n"B,2\nC,3', "Line 3 cannot be split"),
    ],
)
def test_a_refusal_names_the_line(rows, cause):
    with pytest.raises(InputError, match=cause):
        scores(f"system,mean score\n{rows}")


def test_one_clear_decimal_comma_settles_its_column():
    assert scores("system;mean score\nA;1,234\nB;0,5") == [1.234, 0.5]


@pytest.mark.parametrize(
    "text", ['"A" mode\tx\n"B\ty\n', '"""A"" mode"\tx\n"""B"\ty\n'], ids=["typed", "saved"]
)
def test_quotes_in_a_tsv_file(text):
    assert [row.cells for row in Sheet(text.encode()).rows()] == [['"A" mode', "x"], ['"B', "y"]]


def test_a_workbook_is_named():
    with pytest.raises(InputError, match="workbook"):
        Sheet(b"PK\x03\x04\xff")


@given(st.text('ab1.,;\t"\r\n \0').map(str.encode) | st.binary())
def test_any_bytes_give_rows_or_a_refusal(data):
    with suppress(InputError):
        sheet = Sheet(data)
        assert all(any(row.cells) for row in sheet.rows())
        table = sheet.table(2)
        assert len(table.numbers(1)) == len(table.lines)


def test_a_cell_holds_the_longest_segment():
    assert scores(f"text,mean score\n{'x' * MAX_LINE_CHARACTERS},1\n") == [1]
