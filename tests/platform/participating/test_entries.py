from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.world import POOR, change, scored_entry, viewer_of
from yakugo_platform.participating import entries
from yakugo_platform.refusals import Forbidden


def test_the_primary_is_the_choice_or_else_the_latest(participant, test_set, scored):
    latest = scored_entry(participant, test_set, POOR)
    assert test_set.submissions.ranked_ids() == [latest.pk]
    entries.choose_primary(viewer_of(participant, test_set), scored)
    scored_entry(participant, test_set, POOR)
    assert test_set.submissions.ranked_ids() == [scored.pk]


def test_after_a_withdrawal_the_next_entry_stands_in(participant, rival, test_set, scored):
    other, latest = scored_entry(rival, test_set), scored_entry(participant, test_set, POOR)
    entries.withdraw(viewer_of(participant, test_set), latest)
    assert test_set.submissions.ranked_ids() == [scored.pk, other.pk]


@pytest.mark.parametrize("decide", [entries.choose_primary, entries.withdraw])
def test_the_primary_locks_at_the_deadline(participant, test_set, scored, decide):
    change(test_set.phase, closes=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Forbidden, match="deadline"):
        decide(viewer_of(participant, test_set), scored)


def test_a_rival_has_no_say(rival, test_set, scored):
    with pytest.raises(Forbidden):
        entries.withdraw(viewer_of(rival, test_set), scored)


def test_a_disqualified_entry_leaves_the_board_and_its_team_sees_why(
    organiser, participant, test_set, scored, client_of
):
    decide = f"{scored.get_absolute_url()}decide/"
    client_of(organiser).post(decide, {"decision": "disqualify", "reason": "Used the test set"})
    assert test_set.submissions.ranked_ids() == []
    assert "Used the test set" in client_of(participant).get(scored.get_absolute_url()).text
    assert client_of(participant).post(decide, {"decision": "reinstate"}).status_code == 403
    client_of(organiser).post(decide, {"decision": "reinstate"})
    assert test_set.submissions.ranked_ids() == [scored.pk]
