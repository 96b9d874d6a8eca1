import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from tests.platform.world import GOOD, POOR, SENTENCES, change, join, run_jobs, scored_entry
from yakugo_platform.comparison.sections import SECTIONS
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts

REFERENCE, RIVAL_OUTPUT, TERM, SOURCE = "meanders", "Golden", "Kamo River", "鴨川"


@pytest.fixture
def seen(compare):
    """Which secrets any section gives away, with every option asked for."""

    def secrets(user, a, b):
        query = {"show": "all", "sort": "gap", "metric": "chrf", "against": "reference"}
        pages = (compare(user, a, b, view=view, **query).text for view in SECTIONS)
        text = strip_tags("".join(pages))
        return {each for each in (REFERENCE, RIVAL_OUTPUT, TERM, SOURCE, "chrF") if each in text}

    return secrets


def test_a_visitor_sees_only_scores(seen, scored, rivals):
    assert seen(None, scored, rivals) == {"chrF"}


def test_terms_are_for_those_who_may_read_sources(seen, task, participant, scored, rivals):
    assert seen(participant, scored, rivals) == {"chrF", TERM}
    assert seen(join(task, "new", "New", status="pending"), scored, rivals) == {"chrF"}
    change(task, licence="Research only.")
    assert seen(participant, scored, rivals) == {"chrF"}


def test_a_team_reads_its_own_sentences_without_references(seen, participant, scored, second):
    assert seen(participant, scored, second) == {"chrF", TERM, SOURCE}


def test_organisers_see_all_and_so_does_anyone_after_the_release(
    seen, task, organiser, scored, rivals
):
    everything = {REFERENCE, RIVAL_OUTPUT, TERM, SOURCE, "chrF"}
    assert seen(organiser, scored, rivals) == everything
    change(task.phases.get(), released_at=timezone.now())
    assert seen(None, scored, rivals) == everything


def test_a_teams_sentences_do_not_depend_on_the_reference(compare, participant, test_set, scored):
    poor = scored_entry(participant, test_set, POOR)
    queries = [{"sort": "a"}, {"sort": "b"}, {"against": "reference"}, {"q": REFERENCE}]

    def pages():
        found = (compare(participant, scored, poor, view="sentences", **q) for q in queries)
        return [page.text.partition("<main")[2] for page in found]

    before = pages()
    other = Texts(sources=SENTENCES.sources, references=[POOR], terms=SENTENCES.terms)
    set_texts(test_set.track, test_set.phase, other, None)
    run_jobs()
    assert pages() == before
    assert "Kinkaku-ji" in before[0]


@pytest.mark.parametrize("leaderboard", ["anonymous", "hidden", "blind"])
@pytest.mark.parametrize("is_released", [False, True])
def test_other_teams_stay_hidden(
    compare, task, phase, participant, scored, second, rivals, leaderboard, is_released
):
    change(phase, leaderboard=leaderboard)
    change(task.phases.get(), released_at=timezone.now() if is_released else None)
    assert compare(participant, scored, rivals).status_code == 404
    assert compare(None, rivals).status_code == 404
    assert "Katsura" not in compare(participant).text + compare(None).text
    assert compare(participant).context["b"] == scored


@pytest.mark.parametrize("is_released", [False, True])
def test_a_blind_phase_shows_sentences_but_no_score(
    seen, compare, task, phase, participant, scored, second, is_released
):
    change(phase, leaderboard="blind")
    change(task.phases.get(), released_at=timezone.now() if is_released else None)
    assert seen(participant, scored, second) - {REFERENCE} == {TERM, SOURCE}
    assert list(compare(participant).context["sections"]) == ["terms", "sentences"]


def test_a_withdrawn_entry_is_for_its_team(compare, participant, rival, scored, rivals):
    change(rivals, withdrawn_at=timezone.now())
    assert compare(participant, scored, rivals).status_code == 404
    assert compare(rival, scored, rivals).status_code == 200


def test_small_buckets_wait_for_the_release(compare, participant, organiser, test_set):
    entries = [scored_entry(participant, test_set, lines) for lines in (GOOD, POOR)]
    assert compare(participant, *entries).context["breakdowns"] == []
    assert len(compare(organiser, *entries).context["breakdowns"]) == 2
