import string

from tests.tex import compile_tables
from yakugo.correlation.correlate import correlate
from yakugo.correlation.results import ScoredSystem
from yakugo.ratings.ranking import rank
from yakugo.tables import Column, to_latex

LATIN = [
    *('"Mode A"', r"50%_x\input{y}", "[1]*", "a--b", string.punctuation, "two\n\nlines", "😀"),
    "".join(filter(str.isalpha, map(chr, range(0xC0, 0xD0)))) + " Čech Łódź “ß”…",
    "A_very_long_system_name_with_every_setting_in_it.beam12.ensemble8.v2" + "x" * 40,
]
WORLD = [
    "京都大学チーム（改）",
    "한국어",
    "Русский",
    "Tiếng Việt",
    "ไทย",
    "हिन्दी",
    "العربية",
    "訳" * 60,
]


def ranking_table(names):
    ratings = [
        ("a", name, segment, "output", 95 - 7 * place - segment % 9)
        for place, name in enumerate(names)
        for segment in range(20)
    ]
    ranking = rank(ratings)
    return to_latex(ranking.paper_columns, ranking.rows(), comment="two\nlines")


def test_latin_names_need_only_pdflatex_and_tables_stay_legible(tmp_path):
    points = [ScoredSystem(f"S{n}", n, dict.fromkeys(LATIN, n * n % 7)) for n in range(7)]
    correlations = correlate(points)
    letters = [{"name": chr(code)} for code in range(0xC0, 0x180)]
    plain = [row for row in letters if "XeLaTeX" not in to_latex([Column("name", "")], [row])]
    tables = [
        ranking_table(LATIN),
        to_latex(correlations.COLUMNS, correlations.rows()),
        to_latex([Column("name", "Letter")], plain),
        to_latex([Column("x", "Wide", 3)] * 30, [{"x": -1}]),
    ]
    assert not any("XeLaTeX" in table for table in tables)
    *usual, wide = compile_tables(tmp_path, *tables)
    assert min(usual) > 0.95 > wide


def test_any_script_is_set_in_the_fonts_that_the_table_names(tmp_path):
    table = ranking_table([*WORLD, *LATIN[:2], "ąĐ«»°"])
    assert "Noto Sans Thai" in table.splitlines()[1]
    assert min(compile_tables(tmp_path, table)) > 0.95


def test_a_ranking_shows_its_rank_ranges():
    ranking = rank([("a", name, 1, "output", score) for name, score in (("A", 70), ("B", 60))])
    assert "\n1--2 & A & " in to_latex(ranking.paper_columns, ranking.rows())
