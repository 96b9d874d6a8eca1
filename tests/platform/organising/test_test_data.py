from copy import deepcopy

import pytest

from tests.platform.world import SENTENCES, run_jobs, submit
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.submissions import scoring
from yakugo_platform.submissions.entering import read_upload, upload_limit
from yakugo_platform.submissions.models import Submission

BOARD = "/api/v1/tasks/kyoto/tracks/ja-en/leaderboard"


def revise(test_set, **fields):
    texts = deepcopy(SENTENCES)
    vars(texts).update(fields)
    return set_texts(test_set.track, test_set.phase, texts, None)


def test_a_corrected_term_drops_old_scores_and_scores_again(scored, test_set, client):
    revise(test_set, terms=[["erected"], [], []])
    assert client.get(BOARD).json()["rows"] == []
    run_jobs()
    [row] = client.get(BOARD).json()["rows"]
    assert row["exact_match"] == 66.67
    assert row["signature"] != scored.signature


def test_unchanged_data_keeps_its_scores(scored, test_set):
    revise(test_set)
    set_scoring(test_set.track, None, case_sensitive=False)
    assert Submission.objects.valid().count() == 1


def test_a_new_rule_scores_again(scored, test_set):
    set_scoring(test_set.track, None, tokenize="char", reports_ter=True)
    run_jobs("scoring")
    main = Submission.objects.get()
    assert "tok:char" in main.signature
    assert "ter" not in main.scores
    run_jobs("analysis")
    assert Submission.objects.get().scores["ter"] > 0


def test_a_score_computed_before_a_revision_is_not_stored(participant, test_set):
    stale = Submission.objects.with_context().get(pk=submit(participant, test_set).pk)
    revise(test_set, terms=[["erected"], [], []])
    with pytest.raises(scoring.Outdated), scoring.main_scores(stale):
        pass
    assert Submission.objects.get().scores is None


def test_the_length_cannot_change_under_submissions(scored, test_set):
    with pytest.raises(InputError, match="new phase"):
        revise(test_set, sources=["a"], references=[["b"]], terms=[[]])


def test_an_output_far_larger_than_its_sources_is_refused_with_its_longest_line(test_set):
    data = b"a\n" + b"b" * upload_limit(test_set) + b"\nc\n"
    with pytest.raises(InputError, match=r"out: It has 2.1 MB.*may have 2.0 MB.*is line 2"):
        read_upload(test_set, File("out", data))
