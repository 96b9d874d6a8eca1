import csv

import pytest

from yakugo.tables import Column, plain_cell, to_csv, to_latex


@pytest.mark.parametrize("name", ["=SUM(1)", "+1", "@a", "-x", 'a,"b"', "A+B"])
def test_a_name_stays_text_in_csv(name):
    _, (cell, number) = csv.reader(to_csv(["name", "z"], [{"name": name, "z": -0.5}]).splitlines())
    assert cell[0] not in "=+-@"
    assert (plain_cell(cell), number) == (name, "-0.5")


def test_a_name_stays_text_in_latex_and_clusters_are_ruled_off():
    rows = [{"name": r"50%_x\input", "z": 1, "cluster": 1}, {"name": "<b>", "cluster": 2}]
    lines = to_latex([Column("name", "System"), Column("z", "z", 1)], rows).splitlines()
    assert lines[-6:-2] == [
        r"\midrule",
        r"50\%\_x\textbackslash{}input & 1.0 \\",
        r"\midrule",
        r"\textless{}b\textgreater{} &  \\",
    ]
