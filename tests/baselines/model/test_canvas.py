import pytest

from tests.baselines import toy
from yakugo_baselines.model.canvas import Writer, units


@pytest.mark.parametrize(
    ("language", "before", "after", "expected"),
    [
        ("en", " The monk saw", ".", "The monk saw Uji."),
        ("en", "", " saw", "Uji saw"),
        ("en", " a temple (", "garden)", "a temple (Uji garden)"),
        ("en", ' a "', '"', 'a "Uji"'),
        ("en", ' "a temple"', "", '"a temple" Uji'),
        ("ja", "僧は", "を見た。", "僧はUjiを見た。"),
    ],
)
def test_a_term_is_spaced_as_its_neighbours_need(language, before, after, expected):
    writer = Writer(toy.vocabulary(), language)
    canvas = writer.framed([*writer.cells(before), *writer.cells(after)])
    assert writer.text(writer.put_in(canvas, len(writer.cells(before)), "Uji")) == expected


@pytest.mark.parametrize(
    ("language", "parts", "expected"),
    [
        ("en", [" Byōdō,", " stone garden", "s"], ["Byōdō", ",", "stone gardens"]),
        ("ja", ["鸚鵡", "寺と城", ""], ["鸚", "鵡", "寺と城"]),
    ],
)
def test_no_edit_can_part_a_character_a_word_or_a_term(language, parts, expected):
    writer = Writer(toy.vocabulary(), language)
    cells = writer.canvas(parts)[1:-1]
    assert [writer.text(cells[unit.start : unit.stop]) for unit in units(cells)] == expected
