"""Any error in a view fails these tests, and so does a NUL that reaches the database."""

import pytest

from tests.platform.access.audiences import EVERYONE, OPERATOR, Stage
from tests.platform.access.rules import RULES
from tests.platform.access.steps import Attached

HUGE = "9" * 30
PARAMETERS = ("page", "phase", "track", "sort", "q", "term", "by", "system", "cause", "ranking")
LET_IN = [
    (step, role)
    for step, audience in RULES
    for role in [role for role in (OPERATOR, *EVERYONE) if role in audience(Stage("open"))][-1:]
]


def test_an_id_that_is_too_large_changes_nothing(walker):
    ids = {name: HUGE for name, value in walker.scene.names.items() if isinstance(value, int)}
    for step, role in LET_IN:
        if step.names & set(ids):
            assert not walker.take(step, role, **ids).changes, str(step)


@pytest.mark.parametrize("odd", ["a\0b", None], ids=["NUL", "missing"])
def test_an_odd_field_is_no_error(walker, odd):
    for step, role in LET_IN:
        for name, value in step.fields.items():
            others = {key: each for key, each in step.fields.items() if key != name}
            sent = Attached(odd) if isinstance(value, Attached) else odd
            fields = others if odd is None else others | {name: sent}
            assert walker.take(step._replace(fields=fields), role).status < 500


def test_an_odd_query_string_is_no_error(walker):
    # A wrong phase or track ends most views at once, so those two go apart.
    groups = [set(PARAMETERS) - {"phase", "track"}, {"phase", "track"}]
    for step, role in LET_IN:
        if step.method == "GET" and "?" not in step.address and step.address.endswith("/"):
            for group in groups:
                query = "&".join(f"{name}={HUGE}%00" for name in group)
                address = f"{step.address}?{query}"
                assert walker.take(step._replace(address=address), role).status < 500
