import pytest

from tests.platform.summary.scene import add_entry, add_track


@pytest.fixture
def boards(phase, participant):
    """Katsura lacks Russian, and only Arashi has all three conditions."""
    boards = {
        f"{target}-{condition}": add_track(phase, target, condition)
        for target in ("de", "ru")
        for condition in ("noterm", "proper", "random")
    }
    for slug, name, *figures in [
        ("de-proper", "Arashi", 60.1234, 90, 30),
        ("ru-proper", "Arashi", 50, 80, 50),
        ("de-noterm", "Arashi", 55, 40, 45),
        ("de-random", "Arashi", 56, 45.5, 41),
        ("de-proper", "Gion", 61, 10, 20),
        ("ru-proper", "Gion", 50, 20, 40),
        ("de-noterm", "Gion", 62, 12, 19),
        ("de-proper", "Katsura", 99, 99, 1),
    ]:
        add_entry(boards[slug], name, *figures)
    return boards
