import re

from hypothesis import given, strategies

from yakugo_platform.release.naming import Names


def test_names_are_safe_and_distinct():
    names = Names(reserved=["refA"])
    wanted = ["../x", "A+B", "a b", "Team", "TEAM", "京都 大学", "..", "NUL", "refa", "-rf"]
    assert list(map(names.new, wanted)) == [
        *("x", "A-B", "a-b-2", "Team", "TEAM-2", "京都-大学", "unnamed", "NUL-2", "refa-2", "rf")
    ]


@given(strategies.lists(strategies.text(max_size=200), max_size=5))
def test_any_text_gives_a_name(wanted):
    given_names = list(map(Names().new, wanted * 2))
    assert len({name.casefold() for name in given_names}) == len(given_names)
    assert all(re.fullmatch(r"\w[\w-]*", name) for name in given_names)
    assert all(len(name.encode()) < 240 for name in given_names)
