from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from yakugo_baselines.training.edit_path import Edit, shortest_path


def subsequences(text):
    return {part for length in range(len(text) + 1) for part in combinations(text, length)}


@given(st.text("abc", max_size=7), st.text("abc", max_size=7))
def test_the_path_turns_old_into_new_with_the_fewest_edits(old, new):
    path = shortest_path(old, new)
    assert "".join(item for edit, item in path if edit is not Edit.insert) == old
    assert "".join(item for edit, item in path if edit is not Edit.delete) == new
    longest = max(map(len, subsequences(old) & subsequences(new)))
    assert sum(edit is Edit.keep for edit, _ in path) == longest
