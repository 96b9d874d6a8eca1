from hypothesis import given
from hypothesis import strategies as st

from yakugo.substrings import MOST_SCANS, starts

PATTERNS = st.lists(st.text("ab寺😀", min_size=1, max_size=4), max_size=5)


@given(PATTERNS, st.text("ab寺😀", max_size=20), st.sampled_from([0, MOST_SCANS + 1]))
def test_every_start_is_found_among_few_patterns_or_many(patterns, text, others):
    patterns = [*patterns, *map(str, range(others))]
    expected = {p: [at for at in range(len(text)) if text.startswith(p, at)] for p in patterns}
    assert starts(patterns, text) == expected
