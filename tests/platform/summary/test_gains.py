from lxml import etree

from tests.platform.summary.scene import add_entry, add_track
from tests.platform.world import change
from yakugo_platform.access import Viewer
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.summary.gains import Gains
from yakugo_platform.summary.table import Summary
from yakugo_platform.tasks.models import Texts


def gains(task, organiser, metric):
    panels = Gains(Summary(Viewer(organiser, task), list_test_sets(task))).panels(metric)
    return {panel.title: [(g.entrant.name, g.over) for g in panel.gains] for panel in panels}


def test_a_gain_is_an_improvement_whatever_the_direction(task, boards, organiser):
    assert gains(task, organiser, "term_recall") == {
        "en-de": [("Arashi", {"noterm": 50, "random": 44.5}), ("Gion", {"noterm": -2})]
    }
    assert gains(task, organiser, "ter") == {
        "en-de": [("Arashi", {"noterm": 15, "random": 11}), ("Gion", {"noterm": -1})]
    }


def test_domains_of_one_pair_are_not_crossed(task, phase, organiser):
    for slug, condition, figure in [
        ("law", "proper", 50),
        ("art-noterm", "noterm", 10),
        ("art-proper", "proper", 30),
        ("law-noterm", "noterm", 45),
    ]:
        add_entry(add_track(phase, "pl", condition, slug), "Arashi", figure)
    assert gains(task, organiser, "chrf") == {
        "law": [("Arashi", {"noterm": 5})],
        "art-proper": [("Arashi", {"noterm": 20})],
    }


def test_a_condition_in_another_phase_counts_as_far_as_it_is_visible(task, phase, participant):
    def over_none():
        summary = Summary(Viewer(participant, task), [proper])
        return [gain.over for panel in Gains(summary).panels("chrf") for gain in panel.gains]

    earlier = task.phases.create(slug="earlier")
    proper, without = add_track(phase, "de"), add_track(earlier, "de", "noterm")
    other_data = add_track(earlier, "de", "random")
    for test_set, source, figure in ((proper, "a", 50), (without, "a", 45), (other_data, "b", 1)):
        Texts.objects.create(test_set=test_set, sources=[source] * 3, references=[], terms=[])
        add_entry(test_set, "Gion", figure)
    assert over_none() == [{"noterm": 5}]
    for leaderboard in ("anonymous", "hidden", "blind"):
        change(earlier, leaderboard=leaderboard)
        assert over_none() == []


def test_the_plot_is_well_formed_and_of_the_chosen_metric(boards, client):
    for slug, figure in (("ru-proper", 40), ("ru-random", 43)):
        add_entry(boards[slug], "<R&D>", figure, figure)

    def texts(query):
        svg = client.get("/tasks/kyoto/summary.svg" + query).content
        return set(etree.fromstring(svg).itertext())

    assert {"en-de", "en-ru", "<R&D>", "Term recall", "+50.0", "+44.5", "−3.0"} <= texts("")
    assert {"chrF", "+5.1", "−1.0"} <= texts("?metric=chrf")
    assert texts("?metric=unknown") == texts("")


def test_a_task_without_conditions_has_no_plot(scored, client):
    page = client.get("/tasks/kyoto/summary/").text
    assert "All tracks" in page and "What the terms gained" not in page
