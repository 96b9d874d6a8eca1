import random
import re

from yakugo_platform.release.naming import Names


def test_names_are_safe_and_distinct():
    names = Names(reserved=["refA"])
    wanted = ["../x", "A+B", "a b", "Team", "TEAM", "京都 大学", "..", "NUL", "refa", "-rf"]
    assert list(map(names.new, wanted)) == [
        *("x", "A-B", "a-b-2", "Team", "TEAM-2", "京都-大学", "unnamed", "NUL-2", "refa-2", "rf")
    ]


def test_any_text_gives_a_name():
    draw, characters = random.Random(0), "aAßẞıIİé\u0301ｶﾞ𠮷㍿ ./\\:-_\n\0"
    wanted = ["".join(draw.choices(characters, k=draw.choice([1, 2, 200]))) for _ in range(200)]
    wanted.append("𠮷" * 100)
    given_names = list(map(Names().new, wanted * 2))
    assert len({name.casefold() for name in given_names}) == len(given_names)
    assert all(re.fullmatch(r"\w[\w-]*", name) for name in given_names)
    assert all(len(name.encode()) < 240 for name in given_names)
